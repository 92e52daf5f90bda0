import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { cursorAt, parseCursor } from './cursor.js';
import { Feed, PAGE } from './feed.js';
import { Merger } from './merger.js';

/** An event is shown as no, one or several items. */
const presenter = {
  stored: ({ seq }) => Array.from({ length: seq % 4 }, (_, at) => ({ name: `${seq}.${at}` })),
  delta: (delta) => [delta],
};

/** Three runs that write to one conversation, with all that they have ever published. */
class Conversation {
  events = [];
  published = [];
  runs = ['a', 'b', 'c'].map((id) => ({ id, lastSeq: 0, text: '', thinking: '', ended: false }));

  store(run, event) {
    const stored = { seq: this.events.length + 1, runId: run.id, event };
    this.events.push(stored);
    this.published.push({ events: [stored] });
    Object.assign(run, { lastSeq: stored.seq, text: '', thinking: '' });
  }

  deltaOf(run, channel, offset) {
    const text = run[channel].slice(offset);
    return { delta: { runId: run.id, attempt: run.lastSeq, channel, offset, text } };
  }

  act(run, action) {
    const { lastSeq: attempt, text, thinking } = run;
    if (run.ended) return;
    if (attempt === 0) return this.store(run, { type: 'run.queued' });
    if (action === 'reply')
      return this.store(run, { type: 'model.replied', attempt, text, thinking });
    if (action === 'fail') return this.store(run, { type: 'model.failed', attempt });
    if (action === 'end') {
      this.act(run, 'reply');
      this.store(run, { type: 'run.finished' });
      run.ended = true;
      return;
    }
    const offset = run[action].length;
    run[action] += `<${this.published.length}>`;
    this.published.push(this.deltaOf(run, action, offset));
  }
}

class Subscriber {
  items = [];

  constructor(conversation) {
    this.conversation = conversation;
    this.connect();
  }

  connect() {
    void this.feed?.return();
    const { events, runs, published } = this.conversation;
    const last = this.items.at(-1);
    const open = runs.filter(({ lastSeq, ended }) => lastSeq > 0 && !ended);
    const merger = new Merger(last ? parseCursor(last.cursor) : cursorAt(0), open, presenter);
    this.pending = undefined;
    this.feed = new Feed(merger, {
      listening: Promise.resolve(),
      read: async (seq) => events.slice(seq, seq + PAGE),
      askForTextInFlight: () =>
        published.push(...open.map((run) => this.conversation.deltaOf(run, 'text', 0))),
      recheck: async () => undefined,
      close: () => undefined,
    });
  }

  /** False if nothing is to be had now. */
  async take() {
    this.pending ??= this.feed.next();
    const step = await Promise.race([this.pending, nextTurn()]);
    if (!step) return false;
    this.pending = undefined;
    return this.items.push(step.value);
  }
}

const work = fc.record({
  run: fc.nat(2),
  action: fc.constantFrom(
    'text',
    'text',
    'text',
    'text',
    'thinking',
    'reply',
    'reply',
    'fail',
    'end',
  ),
});
/** A message is picked by its age, so each may come at once, late, twice or never. */
const delivery = fc.record({ age: fc.oneof(fc.constant(0), fc.nat(12)) });
const reading = fc.record({ take: fc.integer({ min: 1, max: 6 }), reconnect: fc.boolean() });
const moves = fc.array(fc.oneof(work, work, delivery, delivery, reading), {
  minLength: 30,
  maxLength: 120,
});

test('each item comes once and in order, through any loss, repeat, delay and reconnection', async () => {
  const property = fc.asyncProperty(moves, async (script) => {
    const conversation = new Conversation();
    const { events, published, runs } = conversation;
    const subscriber = new Subscriber(conversation);
    for (const { run, action, age, take = 0, reconnect } of script) {
      if (action) conversation.act(runs[run], action);
      if (age < published.length) subscriber.feed.receive(published.at(-1 - age));
      for (let left = take; left > 0 && (await subscriber.take());) left -= 1;
      if (reconnect) subscriber.connect();
    }
    for (const run of runs) conversation.act(run, 'end');
    subscriber.feed.poll(events.length);
    while (await subscriber.take());

    const { items } = subscriber;
    const names = (list) => list.flatMap(({ name }) => name ?? []);
    expect(names(items)).toEqual(names(events.flatMap(presenter.stored)));
    for (const { seq, event } of events.filter((stored) => stored.event.attempt)) {
      const deltas = items.filter(({ attempt }) => attempt === event.attempt);
      expect(deltas.filter(({ cursor }) => parseCursor(cursor).seq >= seq)).toEqual([]);
      if (event.type !== 'model.replied') continue;
      for (const channel of ['text', 'thinking']) {
        const pieces = deltas.filter((delta) => delta.channel === channel);
        expect(pieces.map(({ text }) => text).join('')).toBe(event[channel]);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a subscriber that falls far behind is served from the journal, page by page', async () => {
  const conversation = new Conversation();
  const subscriber = new Subscriber(conversation);
  await subscriber.take();
  for (let count = 0; count < PAGE * 3; count++) {
    conversation.act(conversation.runs[0], 'reply');
    subscriber.feed.receive(conversation.published.at(-1));
  }
  while (await subscriber.take());
  expect(subscriber.items).toMatchObject(conversation.events.flatMap(presenter.stored));
});
