import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { AgentLoop, AgentModule } from '@waggle/agent';
import type { Service } from '@waggle/platform';
import { RunsModule, RunWorkers } from '@waggle/runs';

/** Works on the turns of sub-agents, apart from chat, so that a large tree holds up no person. */
@Module({ imports: [AgentModule, RunsModule] })
class SwarmModule implements OnApplicationBootstrap {
  constructor(
    private readonly workers: RunWorkers,
    private readonly loop: AgentLoop,
  ) {}

  onApplicationBootstrap(): void {
    this.workers.start('swarm', (owned) => this.loop.advance(owned));
  }
}

export const service: Service = { module: SwarmModule };
