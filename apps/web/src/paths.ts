export const paths = { signIn: '/sign-in', setup: '/setup' };

export function workspacePaths(workspaceId: string) {
  const home = `/w/${workspaceId}`;
  return {
    home,
    approvals: `${home}/approvals`,
    runs: `${home}/runs`,
    settings: `${home}/settings`,
    conversation: (id: string) => `${home}/c/${id}`,
    trace: (runId: string) => `${home}/runs/${runId}`,
    replay: (runId: string) => `${home}/runs/${runId}/replay`,
  };
}
