import fc from 'fast-check';
import { cutBefore } from './cut.js';
import { contentsOf, copyOf } from './excerpt.js';

const queued = (parentId) => ({
  type: 'run.queued',
  agent: parentId ? '/root/a' : '/root',
  parentId,
});
const replied = { type: 'model.replied', attempt: 0, charge: {} };
const finished = { type: 'run.finished', status: 'COMPLETED' };

/** The second message is queued while the first is answered, and its run has a task. */
const HISTORY = [
  [1, 'one', queued()],
  [2, 'two', queued()],
  [1, 'one', { type: 'prompt.set', prefix: 'p' }],
  [1, 'one', replied],
  [1, 'one', finished],
  [2, 'two', replied],
  [2, 'task', queued('two')],
  [2, 'two', { type: 'task.changed', task: { runId: 'task' } }],
  [2, 'task', replied],
  [2, 'task', { type: 'approval.requested', id: 'asked' }],
  [2, 'task', { type: 'approval.decided', id: 'asked' }],
  [2, 'task', { type: 'tool.finished', sources: [{ id: 's', number: 1 }] }],
  [2, 'task', replied],
  [2, 'task', finished],
  [2, 'two', replied],
  [2, 'two', finished],
].map(([turn, runId, event], at) => ({ seq: at + 1, turn, runId, event }));

const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
const copy = (events) => copyOf({ firstTurn: 1, events });

test.each([
  ['a first step', 6, false, upTo(5), false],
  ['a first step, with a new message', 6, true, [1, 3, 4, 5], true],
  ['a later step, with a new message', 15, true, upTo(14), false],
  ["a task's first step, with a new message", 9, true, [], true],
])('a cut before %s', (_, seq, hasNewMessage, kept, replaces) => {
  const cut = cutBefore(HISTORY, seq, hasNewMessage);
  expect(cut.excerpt.events.map((each) => each.seq)).toEqual(kept);
  expect(cut.replaces).toBe(replaces);
});

test("a cut before a task's step makes the task a root", () => {
  const { runs, events } = copyOf(cutBefore(HISTORY, 13, false).excerpt);
  expect(runs).toMatchObject([{ parentId: null, agent: '/root', turn: 2, status: 'CANCELLED' }]);
  expect(events).toHaveLength(6);
});

test.each([0, 4, 7, 17, NaN])('event %d is no step of the last turn', (seq) => {
  expect(() => cutBefore(HISTORY, seq, false)).toThrow(/no such step/);
});

test('a copy shares no id with its original, and its references follow', () => {
  const { runs, events } = copy(HISTORY);
  expect(JSON.stringify(events)).not.toMatch(/:"(one|two|task|asked)"/);
  expect(runs[2]).toMatchObject({ parentId: runs[1].id, rootId: runs[1].id, turn: 2 });
  expect(events[7].event.task.runId).toBe(runs[2].id);
  expect(events[10].event.id).toBe(events[9].event.id);
  expect(contentsOf({ events })).toEqual({ parts: ['p'], sources: ['s'] });
});

test('any selection of events is refused, or copied without holes and with every run ended', () => {
  let copied = 0;
  const check = (selection) => {
    let result;
    try {
      result = copy(selection);
    } catch (error) {
      return expect(error.code).toBe('BAD_USER_INPUT');
    }
    copied += 1;
    expect(result.events.map(({ seq }) => seq)).toEqual(upTo(result.events.length));
    for (const { id, firstSeq, lastSeq, status } of result.runs) {
      const own = result.events.filter(({ runId }) => runId === id);
      expect(own[0]).toMatchObject({ seq: firstSeq, event: { type: 'run.queued' } });
      expect(own.at(-1)).toMatchObject({ seq: lastSeq, event: { type: 'run.finished', status } });
    }
  };
  const selections = fc.oneof(fc.subarray(HISTORY), fc.shuffledSubarray(HISTORY));
  fc.assert(fc.property(selections, check), { seed: 1, numRuns: 500 });
  expect(copied).toBeGreaterThan(50);
});
