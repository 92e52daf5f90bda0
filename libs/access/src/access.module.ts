import { Module } from '@nestjs/common';
import { FirstAdmin } from './accounts/first-admin.js';
import { Sessions } from './accounts/sessions.js';
import { SignInThrottle } from './accounts/sign-in-throttle.js';
import { Audit } from './audit/audit.js';
import { Policies } from './capabilities/policies.js';
import { Rulebooks } from './capabilities/rulebooks.js';
import { ProfileEditor } from './profiles/profile-editor.js';
import { Profiles } from './profiles/profiles.js';
import { Changes } from './changes.js';
import { Invalidation } from './invalidation.js';
import { Callers } from './tokens/callers.js';
import { Tokens } from './tokens/tokens.js';
import { Workspaces } from './workspaces/workspaces.js';

const exported = [
  Audit,
  Callers,
  Changes,
  FirstAdmin,
  Invalidation,
  Policies,
  ProfileEditor,
  Profiles,
  Rulebooks,
  Sessions,
  Tokens,
  Workspaces,
];

@Module({ providers: [...exported, SignInThrottle], exports: exported })
export class AccessModule {}
