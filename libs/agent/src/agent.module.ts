import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { ModelsModule } from '@waggle/models';
import { RunsModule } from '@waggle/runs';
import { AgentLoop } from './agent-loop.js';
import { AgentServices } from './agent-run.js';
import { RemoteTools } from './tools/remote-tools.js';

@Module({
  imports: [AccessModule, KnowledgeModule, ModelsModule, RunsModule],
  providers: [AgentLoop, AgentServices, RemoteTools],
  exports: [AgentLoop],
})
export class AgentModule {}
