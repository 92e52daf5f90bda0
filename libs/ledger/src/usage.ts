import type { Charge } from '@waggle/contracts';
import { MICRO } from './budget.js';

export interface UsageEntry extends Charge {
  model: string;
}

/**
 * The statement that records model calls, for `runs` to place beside the events that hold their
 * results. `from` has the columns workspace_id, person_id, conversation_id, run_id, seq and
 * usage, which is a `UsageEntry` as JSON, or null.
 */
export function recordUsageSql(from: string): string {
  return `
    INSERT INTO usage (workspace_id, person_id, conversation_id, run_id, seq, model, input_tokens,
      output_tokens, cached_tokens, reasoning_tokens, cost, estimated)
    SELECT workspace_id, person_id, conversation_id, run_id, seq, model, "inputTokens",
      "outputTokens", coalesce("cachedTokens", 0), coalesce("reasoningTokens", 0), cost,
      coalesce(estimated, false)
    FROM ${from}, json_to_record(usage) AS entry(model text, "inputTokens" int, "outputTokens" int,
      "cachedTokens" int, "reasoningTokens" int, cost bigint, estimated boolean)
    WHERE usage IS NOT NULL`;
}

export interface UsageTotal {
  inputTokens: number;
  outputTokens: number;
  /** In whole units of money. */
  cost?: number;
  estimated: boolean;
}

export function totalUsage(charges: Charge[]): UsageTotal {
  const sum = (part: (charge: Charge) => number) => charges.reduce((n, c) => n + part(c), 0);
  const priced = charges.some((charge) => charge.cost !== undefined);
  return {
    inputTokens: sum((charge) => charge.inputTokens),
    outputTokens: sum((charge) => charge.outputTokens),
    cost: priced ? sum((charge) => charge.cost ?? 0) / MICRO : undefined,
    estimated: charges.some((charge) => charge.estimated),
  };
}
