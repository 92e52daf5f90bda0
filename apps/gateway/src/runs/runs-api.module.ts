import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { ModelDirectoryModule } from '@waggle/models';
import { RunsModule } from '@waggle/runs';
import { SharingModule } from '../sharing/sharing.module.js';
import { ApprovalResolver } from './approvals/approval.resolver.js';
import { ApprovalsResolver } from './approvals/approvals.resolver.js';
import { ArtifactsController } from './blocks/artifacts.controller.js';
import { ControlResolver } from './control.resolver.js';
import { ConversationsResolver } from './conversations/conversations.resolver.js';
import { SharingResolver } from './conversations/sharing.resolver.js';
import { EventsResolver } from './events/events.resolver.js';
import { ReportsController } from './reports/reports.controller.js';
import { ResearchResolver } from './research/research.resolver.js';
import { RunAccess } from './run-access.js';
import { RunDetails } from './run-details.js';
import { RunResolver } from './run.resolver.js';
import { SwarmChanges } from './swarm/swarm-changes.js';
import { RunMailResolver, SwarmResolver } from './swarm/swarm.resolver.js';
import { StepResolver, TraceResolver } from './trace/trace.resolver.js';
import { ForkResolver } from './transfer/fork.resolver.js';
import { TransfersController } from './transfer/transfers.controller.js';
import { Transfers } from './transfer/transfers.js';
import { Turns } from './turns.js';

@Module({
  imports: [AccessModule, SharingModule, KnowledgeModule, ModelDirectoryModule, RunsModule],
  controllers: [ArtifactsController, ReportsController, TransfersController],
  providers: [
    RunAccess,
    RunDetails,
    SwarmChanges,
    Transfers,
    Turns,
    ApprovalResolver,
    ApprovalsResolver,
    ControlResolver,
    ConversationsResolver,
    EventsResolver,
    ForkResolver,
    ResearchResolver,
    RunResolver,
    SwarmResolver,
    RunMailResolver,
    SharingResolver,
    StepResolver,
    TraceResolver,
  ],
  exports: [RunAccess],
})
export class RunsApiModule {}
