import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredEvent } from '@waggle/contracts';
import { isDatabaseOutage } from '@waggle/platform';
import type { Merger, Positioned } from './merger.js';
import type { LiveMessage } from './subjects.js';

export const PAGE = 200;
const MAX_WAITING = 256;
const OUTAGE_PAUSE_MS = 250;

export interface FeedSource {
  /** Resolves once live messages are sure to arrive. */
  listening: Promise<void>;
  read(afterSeq: number): Promise<StoredEvent[]>;
  askForTextInFlight(): void;
  /** Throws if the subscriber may no longer see the conversation. */
  recheck(): Promise<void>;
  close(): void;
}

/**
 * One subscription. It reads only as fast as its subscriber takes items: live messages that pile
 * up meanwhile are dropped, and read from PostgreSQL later.
 */
export class Feed<Item extends object> implements AsyncIterableIterator<Positioned<Item>> {
  private ready: Positioned<Item>[] = [];
  private waiting: LiveMessage[] = [];
  private behind = true;
  private mustRecheck = false;
  private askedForText = false;
  private closed = false;
  private wake?: () => void;

  constructor(
    private readonly merger: Merger<Item>,
    private readonly source: FeedSource,
  ) {}

  receive(message: LiveMessage): void {
    if (this.waiting.push(message) > MAX_WAITING) {
      this.waiting = [];
      this.behind = true;
    }
    this.wake?.();
  }

  /** A lost last event leaves no gap to notice, so the conversation's length is polled. */
  poll(lastSeq: number): void {
    this.mustRecheck = true;
    this.askedForText = false;
    this.receive({ seq: lastSeq });
  }

  catchUp(): void {
    this.behind = true;
    this.wake?.();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Positioned<Item>>> {
    while (!this.closed) {
      const value = this.ready.pop();
      if (value) return { value, done: false };
      if (this.merger.ended) break;
      try {
        this.ready = (await this.advance()).reverse();
      } catch (error) {
        if (!isDatabaseOutage(error)) return this.throw(error);
        await sleep(OUTAGE_PAUSE_MS);
      }
    }
    return this.return();
  }

  return(): Promise<IteratorResult<Positioned<Item>>> {
    if (!this.closed) this.source.close();
    this.closed = true;
    this.wake?.();
    return Promise.resolve({ value: undefined, done: true });
  }

  async throw(error: unknown): Promise<never> {
    await this.return();
    throw error;
  }

  private async advance(): Promise<Positioned<Item>[]> {
    if (this.mustRecheck) {
      await this.source.recheck();
      this.mustRecheck = false;
    }
    if (this.behind) return this.readPage();

    const message = this.waiting.shift();
    if (!message) {
      if (!this.closed) await new Promise<void>((resolve) => (this.wake = resolve));
      return [];
    }
    if ('events' in message) return this.merge(message.events);
    if ('seq' in message) {
      this.behind = message.seq > this.merger.seq;
      return [];
    }

    const merged = this.merger.delta(message.delta);
    if (merged === 'behind') this.behind = true;
    if (merged === 'hole') this.askForText();
    else if (message.delta.offset === 0) this.askedForText = false;
    return Array.isArray(merged) ? merged : [];
  }

  private async readPage(): Promise<Positioned<Item>[]> {
    await this.source.listening;
    this.behind = false;
    const events = await this.source.read(this.merger.seq).catch((error: unknown) => {
      this.behind = true;
      throw error;
    });
    const items = this.merge(events);
    if (events.length === PAGE) this.behind = true;
    else if (!this.merger.ended) this.source.askForTextInFlight();
    return items;
  }

  private merge(events: StoredEvent[]): Positioned<Item>[] {
    return events.flatMap((event) => {
      const merged = this.merger.stored(event);
      if (merged !== 'behind') return merged;
      this.behind = true;
      return [];
    });
  }

  private askForText(): void {
    if (!this.askedForText) this.source.askForTextInFlight();
    this.askedForText = true;
  }
}
