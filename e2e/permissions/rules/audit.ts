export const audit = {
  auditLog: [{ who: 'member' }, { who: 'signedIn', given: () => ({ workspaceId: null }) }],
  verifyAuditLog: [{ who: 'admin' }, { who: 'operator', given: () => ({ workspaceId: null }) }],
  verifyAllAuditLogs: { who: 'operator' },
  'GET /api/audit': { who: 'signedIn' },
  'GET /api/workspaces/:workspaceId/audit': { who: 'member', given: (world) => world },
};
