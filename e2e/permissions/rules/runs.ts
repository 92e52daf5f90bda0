/** The private conversation is its owner's, and the shared one its reader's too. */
export const readable = (given) => [
  { who: 'owner', given: (world) => given(world.private) },
  { who: 'reader', given: (world) => given(world.shared) },
];

/** A share gives no right to act. */
const ownersOnly = (given, fails) =>
  ['private', 'shared'].map((which) => ({
    who: 'owner',
    given: (world) => given(world[which], world),
    fails,
  }));

const whileWaiting = (given, fails) => ({
  who: 'owner',
  given: async (world) => given(await world.waiting()),
  fails,
});

export const runs = {
  conversations: { who: 'viewer' },
  sharedConversations: { who: 'viewer' },
  runs: { who: 'viewer' },
  approvals: [{ who: 'viewer' }, { who: 'signedIn', given: () => ({ workspaceId: null }) }],

  conversation: readable(({ conversationId: id }) => ({ id })),
  conversationEvents: readable((ids) => ids),
  conversationTurns: readable((ids) => ids),
  run: readable(({ runId: id }) => ({ id })),
  runEvents: readable((ids) => ids),
  runProgress: readable((ids) => ids),
  runSources: readable((ids) => ids),
  'GET /api/runs/:id/export': readable(({ runId: id }) => ({ id })),
  'GET /api/artifacts/:id': readable(({ artifactId: id }) => ({ id })),

  sendMessage: [
    { who: 'member', given: ({ workspaceId }) => ({ input: { workspaceId, text: 'Hello' } }) },
    ...ownersOnly(({ conversationId }, { workspaceId }) => ({
      input: { workspaceId, conversationId, text: 'Hello' },
    })),
    ...ownersOnly(({ fileId }, { workspaceId }) => ({
      input: { workspaceId, fileIds: [fileId], text: 'Hello' },
    })),
  ],
  cancelRun: ownersOnly(({ runId: id }) => ({ id })),
  retryRun: ownersOnly(({ runId: id }) => ({ id }), 'CONFLICT'),
  steerRun: ownersOnly(({ runId: id }) => ({ id, text: 'Also' }), 'CONFLICT'),
  reviewPlan: ownersOnly(({ runId }) => ({ runId }), 'CONFLICT'),
  setSwarmMode: ownersOnly(({ conversationId }) => ({ conversationId, mode: 'OFF' })),
  revokeAllowance: ownersOnly(({ runId }) => ({ runId, tool: 'write_file' })),
  forkRun: ownersOnly(({ runId, stepId }) => ({ input: { runId, stepId } })),
  shareConversation: ownersOnly(({ conversationId: id }) => ({ id, readers: {} })).map((rule) => ({
    ...rule,
    after: (world) => world.share(),
  })),
  decideApproval: whileWaiting(({ approvalId: id }) => ({ id, approve: true })),
  settleOutcome: whileWaiting(
    ({ approvalId: id }) => ({ id, outcome: 'GIVE_UP' }),
    'BAD_USER_INPUT',
  ),
  'POST /api/workspaces/:workspaceId/runs': {
    who: 'member',
    given: ({ workspaceId }) => ({ workspaceId, body: '{}' }),
    fails: 'BAD_USER_INPUT',
  },
};
