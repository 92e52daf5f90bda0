import { Injectable } from '@nestjs/common';
import type { RunJob, RunKind, StoredEvent } from '@waggle/contracts';
import { Bus, Queues } from '@waggle/platform';
import type { Run } from '../run.js';
import { liveSubject, type LiveMessage } from '../streams/subjects.js';

export function queueOf(kind: RunKind): string {
  return `runs-${kind}`;
}

/** BullMQ drops an id that it has seen, so each waking has its own. */
export function jobIdOf(run: Pick<Run, 'id' | 'wake'>): string {
  return `${run.id}_${run.wake}`;
}

/** Tells others what has been committed. Anything lost on the way is found again in PostgreSQL. */
@Injectable()
export class Announcer {
  constructor(
    private readonly bus: Bus,
    private readonly queues: Queues,
  ) {}

  enqueue(run: Pick<Run, 'id' | 'kind' | 'wake'>): Promise<void> {
    const job: RunJob = { runId: run.id, wake: run.wake };
    return this.queues.add(queueOf(run.kind), jobIdOf(run), job);
  }

  publish(conversationId: string, events: StoredEvent[]): void {
    const last = events.at(-1);
    if (!last) return;
    const subject = liveSubject(conversationId);
    if (!this.bus.publish(subject, { events } satisfies LiveMessage)) {
      this.bus.publish(subject, { seq: last.seq } satisfies LiveMessage);
    }
  }
}
