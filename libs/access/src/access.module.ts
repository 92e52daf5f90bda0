import { Module } from '@nestjs/common';
import { Accounts } from './accounts/accounts.js';
import { FirstAdmin } from './accounts/first-admin.js';
import { PasswordChanges } from './accounts/password-changes.js';
import { Registration } from './accounts/registration.js';
import { Sessions } from './accounts/sessions.js';
import { SignInThrottle } from './accounts/sign-in-throttle.js';
import { Usernames } from './accounts/usernames.js';
import { Audit } from './audit/audit.js';
import { AuditReading } from './audit/reading.js';
import { AuditVerification } from './audit/verification.js';
import { Policies } from './capabilities/policies.js';
import { Rulebooks } from './capabilities/rulebooks.js';
import { McpEditor } from './mcp/mcp-editor.js';
import { McpServers } from './mcp/mcp-servers.js';
import { PluginServers } from './mcp/plugin-servers.js';
import { ProfileEditor } from './profiles/profile-editor.js';
import { Profiles } from './profiles/profiles.js';
import { Changes } from './changes.js';
import { Invalidation } from './invalidation.js';
import { Callers } from './tokens/callers.js';
import { Tokens } from './tokens/tokens.js';
import { Invitations } from './workspaces/invitations.js';
import { Members } from './workspaces/members.js';
import { Workspaces } from './workspaces/workspaces.js';

const exported = [
  Accounts,
  Audit,
  AuditReading,
  AuditVerification,
  Callers,
  Changes,
  FirstAdmin,
  Invalidation,
  Invitations,
  McpEditor,
  McpServers,
  Members,
  PasswordChanges,
  PluginServers,
  Policies,
  Registration,
  ProfileEditor,
  Profiles,
  Rulebooks,
  Sessions,
  Tokens,
  Usernames,
  Workspaces,
];

@Module({ providers: [...exported, SignInThrottle], exports: exported })
export class AccessModule {}
