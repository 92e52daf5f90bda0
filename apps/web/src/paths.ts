/** The pages that need no sign-in. */
export const paths = {
  signIn: '/sign-in',
  setup: '/setup',
  join: '/join',
  register: '/register',
  reset: '/reset',
};

export function workspacePaths(workspaceId: string) {
  const home = `/w/${workspaceId}`;
  return {
    home,
    approvals: `${home}/approvals`,
    runs: `${home}/runs`,
    memory: `${home}/memory`,
    admin: `${home}/admin`,
    instance: `${home}/instance`,
    settings: `${home}/settings`,
    conversation: (id: string) => `${home}/c/${id}`,
    trace: (runId: string) => `${home}/runs/${runId}`,
    replay: (runId: string) => `${home}/runs/${runId}/replay`,
  };
}
