import fc from 'fast-check';
import { nextMove } from './next-move.js';

const READ = { risk: 'read', repeatable: true };
const WRITE = { risk: 'write', repeatable: false };
const NOW = 1000;

const asked = (decision, more) => ({
  id: 'a',
  kind: 'CALL',
  round: 0,
  expiresAt: NOW + 5,
  decision,
  ...more,
});
const doubt = (decision) => asked(decision, { kind: 'UNKNOWN_OUTCOME', round: 1 });
const dead = (round) => ({ round, result: null, leaseLeftMs: -1 });
const alive = { round: 0, result: null, leaseLeftMs: 7 };
const done = { round: 0, result: { ok: true, text: 'Done.', ms: 3 }, leaseLeftMs: -1 };
const ends = (ok, text) => ({ type: 'finish', result: { ok, text: expect.stringMatching(text) } });

test.each([
  ['a quick read', READ, undefined, [], { type: 'run' }],
  ['a slow read', { ...READ, repeatable: false }, undefined, [], { type: 'start', round: 0 }],
  ['a read that was cut off', READ, undefined, [dead(0)], { type: 'start', round: 1 }],
  ['a read that keeps dying', READ, undefined, [0, 1, 2].map(dead), ends(false, /3 times/)],
  ['a write', WRITE, undefined, [], { type: 'ask', kind: 'CALL' }],
  ['an open question', WRITE, asked(), [], { type: 'wait', waitingFor: 'APPROVAL', forMs: 5 }],
  ['an old question', WRITE, asked(undefined, { expiresAt: NOW }), [], { decision: 'EXPIRED' }],
  ['an approval', WRITE, asked('APPROVED'), [], { type: 'start', round: 0 }],
  ['a denial', WRITE, asked('DENIED', { reason: 'No.' }), [], ends(false, /denied.*No\./)],
  ['a write at work', WRITE, asked('APPROVED'), [alive], { waitingFor: 'TOOL', forMs: 7 }],
  ['a stored result', WRITE, asked('APPROVED'), [done], ends(true, /Done/)],
  [
    'a write that was cut off',
    WRITE,
    asked('APPROVED'),
    [dead(0)],
    { kind: 'UNKNOWN_OUTCOME', round: 1 },
  ],
  ['a late result', WRITE, doubt(), [done], { type: 'close approval', decision: 'WITHDRAWN' }],
  ['"it happened"', WRITE, doubt('HAPPENED'), [dead(0)], ends(true, /took effect/)],
  ['"give up"', WRITE, doubt('GIVEN_UP'), [dead(0)], ends(false, /may have taken effect/)],
  ['"run it again"', WRITE, doubt('RUN_AGAIN'), [dead(0)], { type: 'start', round: 1 }],
  ['a second cut', WRITE, doubt('RUN_AGAIN'), [dead(0), dead(1)], { type: 'ask', round: 2 }],
])('%s', (_, tool, approval, effects, move) => {
  expect(nextMove({ tool, approval, effects, now: NOW, maxRounds: 3 })).toMatchObject(move);
});

test('a write starts no more often than a person has said yes', () => {
  const DECISIONS = {
    CALL: ['APPROVED', 'APPROVED', 'DENIED', 'EXPIRED'],
    UNKNOWN_OUTCOME: ['RUN_AGAIN', 'HAPPENED', 'GIVEN_UP', 'EXPIRED'],
  };
  const check = (dice) => {
    const situation = { tool: WRITE, effects: [], now: NOW, maxRounds: 3 };
    let consents = 0;
    for (const die of dice) {
      const move = nextMove(situation);
      if (move.type === 'finish') return;
      if (move.type === 'ask') {
        const decision = DECISIONS[move.kind][die];
        situation.approval = asked(decision, { kind: move.kind, round: move.round });
        if (['APPROVED', 'RUN_AGAIN'].includes(decision)) consents += 1;
      } else {
        expect(move).toEqual({ type: 'start', round: situation.effects.length });
        situation.effects.push(die === 3 ? done : dead(move.round));
      }
      expect(situation.effects.length).toBeLessThanOrEqual(consents);
    }
  };
  fc.assert(fc.property(fc.array(fc.nat(3), { minLength: 10 }), check), { seed: 1, numRuns: 500 });
});
