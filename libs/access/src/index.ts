export { AccessModule } from './access.module.js';
export { FirstAdmin } from './accounts/first-admin.js';
export { Sessions, type Client, type Session } from './accounts/sessions.js';
export { roleIn, type Caller, type Membership, type WorkspaceRole } from './caller.js';
export { Callers } from './tokens/callers.js';
export { Tokens } from './tokens/tokens.js';
export { Workspaces } from './workspaces/workspaces.js';
