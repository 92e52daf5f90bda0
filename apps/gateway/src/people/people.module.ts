import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { RunsModule } from '@waggle/runs';
import { GuardModule } from '../guard/guard.module.js';
import { Departures } from './departures.js';
import { InvitationsResolver } from './invitations.resolver.js';
import { MembersResolver } from './members.resolver.js';
import { UsersResolver } from './users.resolver.js';
import { WorkspacesResolver } from './workspaces.resolver.js';

@Module({
  imports: [AccessModule, GuardModule, RunsModule],
  providers: [Departures, InvitationsResolver, MembersResolver, UsersResolver, WorkspacesResolver],
})
export class PeopleModule {}
