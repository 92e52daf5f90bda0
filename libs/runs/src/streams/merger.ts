import type { Delta, StoredEvent } from '@waggle/contracts';
import type { Run } from '../run.js';
import { formatCursor, type Cursor } from './cursor.js';

/** Turns events and deltas into what a subscriber gets. It must always give the same for the same. */
export interface Presenter<Item> {
  stored(stored: StoredEvent): Item[];
  delta(delta: Delta): Item[];
}

export type Positioned<Item> = Item & { cursor: string };

/** One run with its descendants. The set grows as more of them appear. */
export interface Scope {
  runId: string;
  members: Set<string>;
}

/**
 * Merges stored events and live deltas, which may come twice, late or not at all, into one stream
 * in which everything appears once and in order.
 */
export class Merger<Item extends object> {
  /** True once the scope's run has ended. */
  ended = false;
  private readonly lastSeqOfRun: Map<string, number>;

  /** `runs` must hold, as they are now, all open runs that began at or before the cursor. */
  constructor(
    private readonly cursor: Cursor,
    runs: Pick<Run, 'id' | 'lastSeq'>[],
    private readonly presenter: Presenter<Item>,
    private readonly scope?: Scope,
  ) {
    this.lastSeqOfRun = new Map(runs.map(({ id, lastSeq }) => [id, lastSeq]));
  }

  get seq(): number {
    return this.cursor.seq;
  }

  /** `behind`: earlier events are missing, and must be read first. */
  stored(stored: StoredEvent): Positioned<Item>[] | 'behind' {
    const { seq, runId, event } = stored;
    if (seq <= this.cursor.seq || this.ended) return [];
    if (seq > this.cursor.seq + 1) return 'behind';

    if (event.type === 'run.queued' && event.parentId && this.scope?.members.has(event.parentId)) {
      this.scope.members.add(runId);
    }
    const visible = this.covers(runId);
    const merged = visible && event.type === 'model.replied' ? this.restOf(runId, event) : [];
    const items = visible ? this.presenter.stored(stored).slice(this.cursor.items) : [];
    const last = items.pop();
    for (const item of items) {
      this.cursor.items += 1;
      merged.push(this.position(item));
    }

    this.cursor.seq = seq;
    this.cursor.items = 0;
    if ('attempt' in event) this.cursor.streams.delete(event.attempt);
    this.lastSeqOfRun.set(runId, Math.max(seq, this.lastSeqOfRun.get(runId) ?? 0));
    this.ended = event.type === 'run.finished' && runId === this.scope?.runId;
    if (last) merged.push(this.position(last));
    return merged;
  }

  /** `hole`: earlier text of this call is missing, which only its worker has. */
  delta(delta: Delta): Positioned<Item>[] | 'behind' | 'hole' {
    // An attempt is named by the number of its run's last event, so any later event closes it.
    if (delta.attempt > this.cursor.seq) return 'behind';
    const closed = delta.attempt < (this.lastSeqOfRun.get(delta.runId) ?? Infinity);
    if (closed || this.ended || !this.covers(delta.runId)) return [];
    if (delta.offset > (this.cursor.streams.get(delta.attempt)?.[delta.channel] ?? 0))
      return 'hole';
    return this.unsent(delta);
  }

  private restOf(runId: string, reply: { attempt: number; text: string; thinking?: string }) {
    return (['thinking', 'text'] as const).flatMap((channel) =>
      this.unsent({
        runId,
        attempt: reply.attempt,
        channel,
        offset: 0,
        text: reply[channel] ?? '',
      }),
    );
  }

  private unsent(delta: Delta): Positioned<Item>[] {
    const sent = this.cursor.streams.get(delta.attempt) ?? { text: 0, thinking: 0 };
    const offset = sent[delta.channel];
    const text = delta.text.slice(offset - delta.offset);
    if (!text) return [];
    sent[delta.channel] += text.length;
    this.cursor.streams.set(delta.attempt, sent);
    return this.presenter.delta({ ...delta, offset, text }).map((item) => this.position(item));
  }

  private covers(runId: string): boolean {
    return this.scope?.members.has(runId) ?? true;
  }

  private position(item: Item): Positioned<Item> {
    return { ...item, cursor: formatCursor(this.cursor) };
  }
}
