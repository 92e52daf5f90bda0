import { Controller, type OnApplicationBootstrap } from '@nestjs/common';
import { AgentLoop } from '@waggle/agent';
import type { ModelDescription } from '@waggle/contracts';
import { Models } from '@waggle/models';
import { Answers } from '@waggle/platform';
import { RunWorkers } from '@waggle/runs';

/** Works the queue of chat runs. */
@Controller()
export class ChatController implements OnApplicationBootstrap {
  constructor(
    private readonly workers: RunWorkers,
    private readonly loop: AgentLoop,
    private readonly models: Models,
  ) {}

  onApplicationBootstrap(): void {
    this.workers.start('chat', (owned) => this.loop.advance(owned));
  }

  @Answers('router.ping')
  async ping(): Promise<ModelDescription> {
    const { id, name, provider, offline } = (await this.models.get()).info;
    return { id, name, provider, offline };
  }
}
