import fc from 'fast-check';
import {
  affordableOutput,
  amountOf,
  chargeFor,
  covers,
  decideShare,
  minus,
  NOTHING,
  plus,
  reservation,
} from './budget.js';

const OPTIONS = { seed: 1, numRuns: 500 };
const rate = fc.oneof(fc.constant(0), fc.nat(200_000_000));
const prices = fc.option(fc.record({ input: rate, cachedInput: rate, output: rate }), {
  nil: undefined,
});
const tokens = fc.nat(200_000);
const amount = fc.record({ tokens: fc.nat(2_000_000), cost: fc.nat(50_000_000) });

test('a call within its bounds is never charged more than its reservation', () => {
  const usage = fc.record({ inputTokens: tokens, outputTokens: tokens, cachedTokens: tokens });
  const property = fc.property(usage, fc.nat(9), fc.nat(9), prices, (used, more, room, rates) => {
    const reserved = reservation(used.inputTokens + more, used.outputTokens + room, rates);
    const charged = amountOf(chargeFor(used, rates));
    return covers(reserved, charged) && Number.isSafeInteger(charged.cost) && charged.cost >= 0;
  });
  fc.assert(property, OPTIONS);
});

test('the affordable output is the highest limit that is covered', () => {
  const property = fc.property(amount, tokens, prices, (available, input, rates) => {
    const limit = affordableOutput(available, input, rates);
    const fits = (output) => covers(available, reservation(input, output, rates));
    return limit < 0 ? !fits(0) : fits(limit) && !fits(limit + 1);
  });
  fc.assert(property, OPTIONS);
});

test('the shares of a tree never pass its cap, in any order of asking, spending and parking', () => {
  const want = fc.record({ tokens: fc.nat(300_000), cost: fc.nat(8_000_000) });
  const move = fc.record({ who: fc.nat(19), want, percentUsed: fc.nat(100), parks: fc.boolean() });
  const property = fc.property(amount, fc.array(move, { size: 'medium' }), (cap, moves) => {
    const runs = Array.from({ length: 20 }, () => ({ held: NOTHING, spent: NOTHING }));
    const heldBy = (some) => some.map(({ held }) => held).reduce(plus);

    for (const { who, want, percentUsed, parks } of moves) {
      const run = runs[who];
      const rest = runs.filter((other) => other !== run);
      const [others, othersHolding] = [heldBy(rest), rest.some(({ holding }) => holding)];
      const share = decideShare({ cap, others, othersHolding, spent: run.spent, want });
      const isThere = covers(minus(cap, others), plus(run.spent, want));
      expect(share === 'wait').toBe(!isThere && othersHolding);
      if (share === 'wait') continue;

      const available = minus(share, run.spent);
      expect(covers(available, isThere ? want : NOTHING)).toBe(true);
      run.held = share;
      expect(covers(cap, heldBy(runs))).toBe(true);

      const part = (whole) => Math.floor((whole * percentUsed) / 100);
      run.spent = plus(run.spent, { tokens: part(available.tokens), cost: part(available.cost) });
      run.holding = !parks;
      if (parks) run.held = run.spent;
    }
  });
  fc.assert(property, { ...OPTIONS, numRuns: 100 });
});

test('a default budget lets forty runs call at once', () => {
  const cap = { tokens: 2_000_000, cost: 5_000_000 };
  const want = { tokens: 12_000, cost: 0 };
  let others = NOTHING;
  for (let run = 0; run < 40; run++) {
    const share = decideShare({ cap, others, othersHolding: true, spent: NOTHING, want });
    expect(share).not.toBe('wait');
    others = plus(others, share);
  }
});
