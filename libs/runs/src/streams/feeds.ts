import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Invalidation } from '@waggle/access';
import { hasEnded } from '@waggle/contracts';
import { Bus, Log, repeat, Settings, type Unsubscribe } from '@waggle/platform';
import { Conversations } from '../conversations/conversations.js';
import { Runs } from '../conversations/runs.js';
import { Journal } from '../journal/journal.js';
import { subtree, type Run } from '../run.js';
import { cursorAt, parseCursor } from './cursor.js';
import { Feed, PAGE } from './feed.js';
import { Merger, type Positioned, type Presenter } from './merger.js';
import { liveSubject, RESEND, type LiveMessage } from './subjects.js';

export interface Viewing<Item> {
  /** The cursor of the last item that the subscriber has. */
  after?: string | null;
  presenter: Presenter<Item>;
}

export interface Following<Item> extends Viewing<Item> {
  /** Throws if the subscriber may no longer see the conversation. */
  recheck: () => Promise<void>;
}

interface Audience {
  feeds: Set<Feed<object>>;
  listening: Promise<void>;
  unsubscribe: Unsubscribe;
}

/** The journal as subscribers see it, live or as pages. */
@Injectable()
export class Feeds implements OnModuleDestroy {
  private readonly audiences = new Map<string, Audience>();
  private life?: AbortController;

  constructor(
    private readonly journal: Journal,
    private readonly conversations: Conversations,
    private readonly runs: Runs,
    private readonly bus: Bus,
    private readonly invalidation: Invalidation,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** A run and its descendants. Ends with the run. */
  async ofRun<Item extends object>(run: Run, following: Following<Item>): Promise<Feed<Item>> {
    return this.open(run.conversationId, await this.mergerFor(run, following), following);
  }

  async ofConversation<Item extends object>(id: string, following: Following<Item>) {
    const cursor = following.after ? parseCursor(following.after) : cursorAt(0);
    const known = cursor.seq > 0 ? await this.runs.openIn(id) : [];
    return this.open(id, new Merger(cursor, known, following.presenter), following);
  }

  /** Up to `limit` of the items that `ofRun` would replay. */
  async page<Item extends object>(run: Run, viewing: Viewing<Item>, limit: number) {
    const merger = await this.mergerFor(run, viewing);
    const items: Positioned<Item>[] = [];
    while (items.length < limit && !merger.ended) {
      const events = await this.journal.after(run.conversationId, merger.seq, PAGE);
      for (const merged of events.map((event) => merger.stored(event))) {
        if (merged !== 'behind') items.push(...merged);
      }
      if (events.length < PAGE) break;
    }
    return items.slice(0, limit);
  }

  onModuleDestroy(): void {
    this.life?.abort();
  }

  private async mergerFor<Item extends object>(run: Run, { after, presenter }: Viewing<Item>) {
    const resumed = after ? parseCursor(after) : undefined;
    const cursor = resumed && resumed.seq >= run.firstSeq ? resumed : cursorAt(run.firstSeq - 1);
    const known = cursor === resumed ? subtree(await this.runs.tree(run), run.id) : [run];
    const members = new Set(known.map(({ id }) => id));
    const merger = new Merger(cursor, known, presenter, { runId: run.id, members });
    merger.ended = hasEnded(run.status) && cursor.seq >= run.lastSeq;
    return merger;
  }

  private open<Item extends object>(
    conversationId: string,
    merger: Merger<Item>,
    { recheck }: Following<Item>,
  ): Feed<Item> {
    const audience = this.audiences.get(conversationId) ?? this.gather(conversationId);
    const feed: Feed<Item> = new Feed(merger, {
      listening: audience.listening,
      read: (seq) => this.journal.after(conversationId, seq, PAGE),
      askForTextInFlight: () => this.bus.publish(RESEND, conversationId),
      recheck,
      close: () => {
        audience.feeds.delete(feed);
        if (audience.feeds.size > 0) return;
        audience.unsubscribe();
        this.audiences.delete(conversationId);
      },
    });
    audience.feeds.add(feed);
    return feed;
  }

  private gather(conversationId: string): Audience {
    if (!this.life) this.startChores();
    const feeds = new Set<Feed<object>>();
    const unsubscribe = this.bus.subscribe<LiveMessage>(liveSubject(conversationId), (message) =>
      feeds.forEach((feed) => feed.receive(message)),
    );
    const audience = { feeds, unsubscribe, listening: this.bus.subscribed() };
    this.audiences.set(conversationId, audience);
    return audience;
  }

  private startChores(): void {
    this.life = new AbortController();
    void repeat(
      this.settings.WAGGLE_STREAM_POLL_MS,
      this.life.signal,
      () => this.poll(),
      (error) => this.log.warn('Could not poll for events', { error }),
    );
    this.invalidation.listen(() => {
      for (const { feeds } of this.audiences.values()) feeds.forEach((feed) => feed.poll(0));
    });
    this.bus.onReconnect(() => {
      for (const { feeds } of this.audiences.values()) feeds.forEach((feed) => feed.catchUp());
    });
  }

  private async poll(): Promise<void> {
    if (this.audiences.size === 0) return;
    const lengths = await this.conversations.lastSeqs([...this.audiences.keys()]);
    for (const [id, { feeds }] of this.audiences) {
      feeds.forEach((feed) => feed.poll(lengths.get(id) ?? 0));
    }
  }
}
