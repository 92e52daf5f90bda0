import fc from 'fast-check';
import { agentOf, answerOf, EMPTY_RUN, reduceRun, roundsOf } from './run-state.js';

const SEEDED = { seed: 2027, numRuns: 200 };
const fold = (events, from = EMPTY_RUN) => events.reduce(reduceRun, from);

const pieces = fc.array(fc.string({ minLength: 1 }), { maxLength: 4 });
const attempts = fc.array(
  fc.record({
    text: pieces,
    thinking: pieces,
    fails: fc.boolean(),
    oks: fc.array(fc.boolean(), { maxLength: 3 }),
  }),
  { maxLength: 5 },
);

/** Every round numbers its calls from 0 again, and they finish in reverse order. */
function eventsOf(runId, script) {
  const events = script.flatMap(({ text, thinking, fails, oks }, attempt) => [
    ...thinking.map((piece) => ({ __typename: 'ThinkingDelta', attempt, text: piece })),
    ...text.map((piece) => ({ __typename: 'TextDelta', attempt, text: piece })),
    ...(fails
      ? [{ __typename: 'TextReset', attempt, reason: 'cut' }]
      : [
          { __typename: 'ModelReplied', attempt },
          ...oks.map((_, n) => ({ __typename: 'ToolCalled', callId: `c${n}`, tool: 'read_file' })),
          ...oks.map((ok, n) => ({ __typename: 'ToolFinished', callId: `c${n}`, ok })).reverse(),
        ]),
  ]);
  return [...events, { __typename: 'RunFinished', status: 'COMPLETED', error: null }].map(
    (event) => ({ ...event, runId }),
  );
}

function interleave(first, second, picks) {
  const queues = [[...first], [...second]];
  const mixed = picks.flatMap((pick) => queues[Number(pick)].splice(0, 1));
  return [...mixed, ...queues.flat()];
}

test('each run of a tree shows its own good attempts, however their events interleave', () => {
  const picks = fc.array(fc.boolean(), { minLength: 60, maxLength: 120 });
  fc.assert(
    fc.property(attempts, attempts, picks, (root, child, order) => {
      const state = fold(interleave(eventsOf('root', root), eventsOf('child', child), order));
      for (const [runId, script] of Object.entries({ root, child })) {
        const agent = agentOf(state, runId);
        const good = script.filter(({ fails }) => !fails);
        expect(answerOf(agent)).toBe(good.flatMap(({ text }) => text).join(''));
        expect(roundsOf(agent).map((r) => [r.thinking, r.calls.map(({ ok }) => ok)])).toEqual(
          good.map(({ thinking, oks }) => [thinking.join(''), oks]),
        );
      }
    }),
    SEEDED,
  );
});

test('going on from a state leaves that state as it was', () => {
  fc.assert(
    fc.property(attempts, fc.nat(40), (script, cut) => {
      const events = eventsOf('root', script);
      const earlier = fold(events.slice(0, cut));
      const copy = JSON.stringify(earlier);
      fold(events.slice(cut), earlier);
      expect(JSON.stringify(earlier)).toBe(copy);
    }),
    SEEDED,
  );
});

test("a task's end does not end the root, and a decision reaches its call", () => {
  const runId = 'root';
  const waiting = fold([
    { __typename: 'ToolCalled', runId, callId: 'c', tool: 'write_file' },
    { __typename: 'ApprovalRequested', runId, approval: { id: 'a', callId: 'c' } },
    { __typename: 'RunWaiting', runId, waitingFor: 'APPROVAL' },
    { __typename: 'RunFinished', runId: 'child', status: 'FAILED', error: 'no' },
  ]);
  expect(agentOf(waiting, runId)).toMatchObject({ status: 'WAITING', error: null });

  const decision = { __typename: 'ApprovalDecided', runId, approvalId: 'a', decision: 'DENIED' };
  const agent = agentOf(fold([decision], waiting), runId);
  expect(agent.status).toBe('RUNNING');
  expect(roundsOf(agent)[0].calls[0].approval.status).toBe('DENIED');
});
