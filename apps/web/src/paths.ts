/** The pages that need no sign-in. */
export const paths = {
  signIn: '/sign-in',
  setup: '/setup',
  join: '/join',
  register: '/register',
  reset: '/reset',
};

export const LONE_SETTINGS = '/settings';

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
    /** `path` is a sub-agent's, such as /root/a/b. */
    agent: (id: string, path: string) => `${home}/c/${id}/agents${path.slice('/root'.length)}`,
    profiles: `${home}/admin/agents`,
    profile: (id: string) => `${home}/admin/agents/${id}`,
    capabilities: (...parts: string[]) => `${home}/admin/capabilities/${parts.join('/')}`,
    library: `${home}/library`,
    search: `${home}/search`,
    /** With a passage, the page scrolls to it and marks it. */
    file: (id: string, passage?: { start?: number | null; text?: string | null }) =>
      passage?.start == null
        ? `${home}/files/${id}`
        : `${home}/files/${id}?at=${passage.start}&length=${passage.text?.length ?? 0}`,
    trace: (runId: string) => `${home}/runs/${runId}`,
    replay: (runId: string) => `${home}/runs/${runId}/replay`,
  };
}
