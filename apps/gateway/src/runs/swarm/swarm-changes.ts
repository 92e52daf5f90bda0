import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { StoredEvent } from '@waggle/contracts';
import { Bus, isDatabaseOutage, Settings } from '@waggle/platform';
import { Agents, cursorAt, Feeds, formatCursor, type Conversation } from '@waggle/runs';
import type { SwarmChange } from './agent.types.js';

const modeSubject = (conversationId: string) => `swarm.mode.${conversationId}`;

/** Tells subscribers when a swarm is worth reading again, however many events it has had. */
@Injectable()
export class SwarmChanges {
  constructor(
    private readonly agents: Agents,
    private readonly feeds: Feeds,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  /** A change of mode is no event of any run. */
  announceMode(conversationId: string): void {
    this.bus.publish(modeSubject(conversationId), {});
  }

  /** `read` throws once the subscriber may no longer see the conversation. */
  async *follow(
    { id, lastSeq }: Conversation,
    read: () => Promise<Conversation>,
    ended: AbortSignal,
  ): AsyncGenerator<SwarmChange> {
    let last: SwarmChange | undefined;
    let wake: () => void = () => undefined;
    let failure: Error | undefined;
    const nudge = () => wake();

    const concerns = ({ event }: StoredEvent) =>
      last?.mode !== 'OFF' || last.agentCount > 0 || (event.type === 'run.queued' && event.swarm);
    const feed = await this.feeds.ofConversation(id, {
      after: formatCursor(cursorAt(lastSeq)),
      presenter: { stored: (stored) => (concerns(stored) ? [{}] : []), delta: () => [] },
      // The slow poll also makes up for a lost announcement.
      recheck: async () => void ((await read()).swarm !== last?.mode && nudge()),
    });
    const listen = async () => {
      while (!(await feed.next()).done) nudge();
    };
    listen().catch((error: Error) => {
      failure = error;
      nudge();
    });
    const unsubscribe = this.bus.subscribe(modeSubject(id), nudge);
    ended.addEventListener('abort', nudge);

    try {
      while (!ended.aborted) {
        if (failure) throw failure;
        const changed = new Promise<void>((resolve) => (wake = resolve));
        const now = await this.stateOf(read);
        if (now) yield (last = now);
        await Promise.all([now && changed, sleep(this.settings.WAGGLE_SWARM_UPDATE_MS)]);
      }
    } finally {
      unsubscribe();
      await feed.return();
    }
  }

  /** Nothing while the database is away. */
  private async stateOf(read: () => Promise<Conversation>): Promise<SwarmChange | undefined> {
    try {
      const { id, swarm: mode } = await read();
      return { mode, agentCount: (await this.agents.of(id)).length };
    } catch (error) {
      if (isDatabaseOutage(error)) return undefined;
      throw error;
    }
  }
}
