import type { Charge, TokenUsage } from '@waggle/contracts';

/** Tokens, and money in micro-units. */
export interface Amount {
  tokens: number;
  cost: number;
}

/** Micro-units per million tokens. */
export interface Rates {
  input: number;
  cachedInput: number;
  output: number;
}

export const NOTHING: Amount = { tokens: 0, cost: 0 };
export const MICRO = 1_000_000;

export function plus(a: Amount, b: Amount): Amount {
  return { tokens: a.tokens + b.tokens, cost: a.cost + b.cost };
}

export function minus(a: Amount, b: Amount): Amount {
  return { tokens: a.tokens - b.tokens, cost: a.cost - b.cost };
}

export function least(a: Amount, b: Amount): Amount {
  return { tokens: Math.min(a.tokens, b.tokens), cost: Math.min(a.cost, b.cost) };
}

export function most(a: Amount, b: Amount): Amount {
  return { tokens: Math.max(a.tokens, b.tokens), cost: Math.max(a.cost, b.cost) };
}

export function covers(have: Amount, need: Amount): boolean {
  return have.tokens >= need.tokens && have.cost >= need.cost;
}

export function chargeFor(usage: TokenUsage, rates: Rates | undefined): Charge {
  if (!rates) return usage;
  const cached = Math.min(usage.cachedTokens ?? 0, usage.inputTokens);
  const scaled =
    (usage.inputTokens - cached) * rates.input +
    cached * Math.min(rates.cachedInput, rates.input) +
    usage.outputTokens * rates.output;
  return { ...usage, cost: Math.ceil(scaled / MICRO) };
}

export function amountOf(charge: Charge): Amount {
  return { tokens: charge.inputTokens + charge.outputTokens, cost: charge.cost ?? 0 };
}

/** The most that a call with this input and output limit can be charged. */
export function reservation(inputTokens: number, outputTokens: number, rates?: Rates): Amount {
  return amountOf(chargeFor({ inputTokens, outputTokens }, rates));
}

/** The highest output limit whose reservation `available` covers. Negative if there is none. */
export function affordableOutput(available: Amount, inputTokens: number, rates?: Rates): number {
  const byTokens = available.tokens - inputTokens;
  if (!rates) return byTokens;
  const money = available.cost * MICRO - inputTokens * rates.input;
  if (money < 0) return -1;
  return rates.output === 0 ? byTokens : Math.min(byTokens, Math.floor(money / rates.output));
}

const SLICES = 8;
const CALLS_AHEAD = 4;

/** The most of a budget that a run takes ahead of need, so that it seldom has to ask again. */
export function sliceOf(cap: Amount): Amount {
  return { tokens: Math.floor(cap.tokens / SLICES), cost: Math.floor(cap.cost / SLICES) };
}

export interface ShareRequest {
  cap: Amount;
  /** The shares of the tree's other runs. */
  others: Amount;
  /** Whether some of those may yet be given back. */
  othersHolding: boolean;
  spent: Amount;
  want: Amount;
}

/** A run's new share of its tree's cap, which is less than it wants if the cap allows no more. */
export function decideShare(request: ShareRequest): Amount | 'wait' {
  const { cap, others, othersHolding, spent, want } = request;
  const free = most(minus(minus(cap, others), spent), NOTHING);
  if (!covers(free, want) && othersHolding) return 'wait';
  // Large slices would leave nothing for the next asker, and so limit how many work at once.
  const ahead = { tokens: want.tokens * CALLS_AHEAD, cost: want.cost * CALLS_AHEAD };
  return plus(spent, least(free, most(want, least(sliceOf(free), ahead))));
}
