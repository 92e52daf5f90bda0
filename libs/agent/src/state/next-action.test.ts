import fc from 'fast-check';
import { apply } from './fold.js';
import { nextAction } from './next-action.js';
import { failed, finished, foldOf, queued, replied } from './sample-events.js';
import { openCalls, stepCount } from './state.js';

const LIMITS = { maxSteps: 4, maxRepeats: 2 };
const NOW = 1000;

const steered = { type: 'run.steered', text: 'Also this' };
const noted = { type: 'answer.noted', text: 'Cut off.' };
const closing = (reason) => ({ type: 'run.closing', reason });
const round = (step, result = `Result ${step}`) => [
  replied(step, '', 1),
  finished(`${step}.0`, result),
];
const circling = [...round(1, 'Same'), ...round(2, 'Same')];
const gaveUp = [...circling, closing('loop'), replied(3, 'Stuck.'), noted];

test.each([
  ['a new message', [], { type: 'call model' }],
  ['an answer', [replied(1, 'Hi.')], { type: 'conclude' }],
  ['one of two results', [replied(1, '', 2), finished('1.1')], { type: 'run calls' }],
  ['all results', round(1), { type: 'call model' }],
  ['a failure', [failed(NOW + 50)], { type: 'back off', ms: 50 }],
  ['a pause that is over', [failed(NOW)], { type: 'call model' }],
  ['a repeated outcome', circling, { type: 'close', reason: 'loop' }],
  ['a repeat, then steering', [...circling, steered], { type: 'call model' }],
  ['all steps but one', [1, 2, 3].flatMap((n) => round(n)), { type: 'close', reason: 'steps' }],
  ['steering during a call', [replied(1, '', 1), steered], { type: 'run calls' }],
  ['an answer, then steering', [replied(1, 'Hi.'), steered], { type: 'call model' }],
  ['a cut answer, then steering', [replied(1, 'Hi'), noted, steered], { type: 'call model' }],
  ['a broken loop, then steering', [...gaveUp, steered], { type: 'close', reason: 'steps' }],
  ['a spent budget, then steering', [closing('budget'), noted, steered], { type: 'conclude' }],
  [
    'a submitted result',
    [...round(1), { type: 'result.submitted', result: {} }],
    { type: 'conclude' },
  ],
])('after %s', (_, events, action) => {
  expect(nextAction(foldOf([queued('Go'), ...events]), LIMITS, NOW)).toEqual(action);
});

test('a file that a stopped turn never read is awaited by the next', () => {
  const first = { ...queued('Read'), files: [{ id: 'f', name: 'a.txt' }] };
  expect(nextAction(foldOf([first], [queued()]), LIMITS, NOW)).toEqual({ type: 'await files' });
});

const choice = fc.record({
  callCount: fc.nat(3),
  fails: fc.boolean(),
  steers: fc.boolean(),
  result: fc.constantFrom('a', 'b'),
});

function eventFor(action, { progress }, { callCount = 1, fails, result }) {
  if (action.type === 'close') return closing(action.reason);
  if (action.type === 'run calls') return finished(openCalls(progress).at(-1).key, result);
  if (fails) return failed();
  return replied(stepCount(progress) + 1, 'Text.', progress.closing ? 0 : callCount);
}

test('whatever model and person do, a run ends within its steps, and refolds to the same state', () => {
  const check = (choices, maxSteps) => {
    const events = [queued('Go')];
    const state = foldOf(events);
    const record = (event) => {
      events.push(event);
      apply(state, event);
    };
    const next = () => nextAction(state, { maxSteps, maxRepeats: 2 }, NOW);
    for (let at = 0; next().type !== 'conclude'; at++) {
      expect(at).toBeLessThan(200);
      record(eventFor(next(), state, choices[at] ?? {}));
      if (choices[at]?.steers) record(steered);
    }

    const charged = events.filter(({ charge }) => charge);
    expect(stepCount(state.progress)).toBeLessThanOrEqual(maxSteps);
    expect(openCalls(state.progress)).toEqual([]);
    expect(state.progress.spent.tokens).toBe(charged.length * 10);
    expect(state.progress.answer).toBe(charged.map(({ text }) => text ?? '').join(''));
    expect(foldOf(JSON.parse(JSON.stringify(events)))).toEqual(state);
  };
  const choices = fc.array(choice, { maxLength: 40, size: 'max' });
  fc.assert(fc.property(choices, fc.integer({ min: 1, max: 8 }), check), { seed: 1, numRuns: 300 });
});
