import fc from 'fast-check';
import { apply } from '../state/fold.js';
import { finished, foldOf, queued, replied } from '../state/sample-events.js';
import { Assembler } from './assembler.js';
import { compact } from './compaction.js';
import { isBefore, START } from './live-entries.js';

const QUESTION = 'The question in hand';
const prompt = { type: 'prompt.set', window: 8000, resultTokens: 2000 };

const words = fc.nat(1500).map((count) => 'word '.repeat(count));
/** A missing result belongs to a turn that was stopped. */
const step = fc.record({ text: words, results: fc.array(fc.option(words), { maxLength: 3 }) });
const turn = fc.record({ message: words, steps: fc.array(step, { maxLength: 6 }) });

function eventsOf({ message, steps }) {
  const rounds = steps.flatMap(({ text, results }, index) => [
    replied(index + 1, text, results.length),
    ...results.flatMap((result, at) => (result ? finished(`${index + 1}.${at}`, result) : [])),
  ]);
  return [queued(message), prompt, ...rounds];
}

async function compacted(state, room) {
  const assembler = new Assembler(state, async () => []);
  const tokensWhenCleared = (placed) => assembler.tokensWhenCleared(placed);
  apply(
    state,
    compact(state, await assembler.assemble(), { window: 8000, room, tokensWhenCleared }),
  );
  return assembler.assemble();
}

function expectNoOrphans(messages) {
  let open = [];
  for (const message of messages) {
    if (message.role === 'tool') expect(message.callId).toBe(open.shift());
    else {
      expect(open).toEqual([]);
      open = (message.toolCalls ?? []).map(({ id }) => id);
    }
  }
  expect(open).toEqual([]);
}

test('it always fits, keeps the question, orphans no call and never goes back', async () => {
  const check = async (earlier, last, rooms) => {
    const state = foldOf(...[...earlier, { ...last, message: QUESTION }].map(eventsOf));
    for (const room of rooms) {
      const { droppedBefore = START, clearedBefore = START } = state.compaction ?? {};
      const { messages, size } = await compacted(state, room);
      expect(size.tokens).toBeLessThanOrEqual(room);
      expect(messages).toContainEqual(expect.objectContaining({ role: 'user', text: QUESTION }));
      expectNoOrphans(messages);
      expect(isBefore(state.compaction.droppedBefore, droppedBefore)).toBe(false);
      expect(isBefore(state.compaction.clearedBefore, clearedBefore)).toBe(false);
    }
  };
  const rooms = fc.array(fc.integer({ min: 300, max: 6000 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.array(turn, { maxLength: 4 }), turn, rooms, check);
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('old results go before anything that was said, and stay readable', async () => {
  const steps = [1, 2, 3].map(() => ({ text: 'Looking.', results: ['word '.repeat(700)] }));
  const { messages } = await compacted(foldOf(eventsOf({ message: QUESTION, steps })), 2000);
  expect(messages.filter(({ role }) => role === 'tool').map(({ text }) => text)).toEqual([
    expect.stringContaining('read_result with result "1.1.0"'),
    expect.stringContaining('read_result with result "1.2.0"'),
    steps[2].results[0],
  ]);
});
