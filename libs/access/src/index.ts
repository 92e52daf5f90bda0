export { AccessModule } from './access.module.js';
export { Accounts } from './accounts/accounts.js';
export { FirstAdmin } from './accounts/first-admin.js';
export { PasswordChanges } from './accounts/password-changes.js';
export { Registration } from './accounts/registration.js';
export { Sessions, type Client, type Session } from './accounts/sessions.js';
export { Usernames } from './accounts/usernames.js';
export { appendAudit, type Happening } from './audit/append.js';
export { Audit } from './audit/audit.js';
export { EXPORT_FORMATS } from './audit/export-file.js';
export { AuditReading, type AuditExcerpt } from './audit/reading.js';
export { AuditVerification } from './audit/verification.js';
export type { Authority } from './capabilities/authority.js';
export type { Manifest, Ruling } from './capabilities/manifest.js';
export { BUILT_IN_JOBS, BUILT_IN_PACKS } from './capabilities/built-in.js';
export { Rulebooks } from './capabilities/rulebooks.js';
export { fingerprintOf, PROFILE_TEXTS, ProfileContent } from './profiles/content.js';
export { differences } from './profiles/differences.js';
export { ProfileEditor } from './profiles/profile-editor.js';
export { Profiles, type Profile, type ProfileVersion } from './profiles/profiles.js';
export { Policies } from './capabilities/policies.js';
export type { Agent, Asked, Policy } from './capabilities/policy.js';
export { Changes, type Change, type WorkspaceChange } from './changes.js';
export { Invalidation } from './invalidation.js';
export {
  checkInstanceAdmin,
  Forbidden,
  roleIn,
  type Caller,
  type Membership,
  type WorkspaceRole,
} from './caller.js';
export * from './mcp/index.js';
export { Callers } from './tokens/callers.js';
export { Tokens } from './tokens/tokens.js';
export { Invitations } from './workspaces/invitations.js';
export { Members } from './workspaces/members.js';
export { Workspaces } from './workspaces/workspaces.js';
