import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { AgentLoop, AgentModule } from '@waggle/agent';
import type { Service } from '@waggle/platform';
import { RunsModule, RunWorkers } from '@waggle/runs';
import { research } from './research.js';

/** Works on runs that research, and on their steps, which are ordinary agents. */
@Module({ imports: [AgentModule, RunsModule] })
class ResearchModule implements OnApplicationBootstrap {
  constructor(
    private readonly workers: RunWorkers,
    private readonly loop: AgentLoop,
  ) {}

  onApplicationBootstrap(): void {
    this.workers.start('research', (owned) => this.loop.advance(owned, research));
  }
}

export const service: Service = { module: ResearchModule };
