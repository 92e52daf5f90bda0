import type { Span } from '@waggle/contracts';
import { excerptFor, type CheckedClaim } from '@waggle/knowledge';
import type { Question } from '../questions/consult.js';
import { JUDGE_PROMPT, judgeText } from './judge-prompt.js';

const KEY_PREFIX = 'citations:';
/** What a small model still reads with care. */
const MAX_BATCH_CHARS = 24_000;
/** Room for the quotes, and for a model that thinks first. */
const REPLY_TOKENS = 4096;

/** A question's key lists its claims, so the journal tells which have been put to the judge. */
export function idsIn(key: string): string[] {
  return key.startsWith(KEY_PREFIX) ? key.slice(KEY_PREFIX.length).split(',') : [];
}

export function judgeQuestion(wording: Pick<Question, 'key' | 'text' | 'sources'>): Question {
  const { key, text, sources } = wording;
  const manner = { purpose: 'fast', once: true, maxOutputTokens: REPLY_TOKENS } as const;
  return { key, text, sources, goal: 'Check citations', system: JUDGE_PROMPT, ...manner };
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1] + 2) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

interface Batch {
  claims: [string, CheckedClaim][];
  shown: Map<number, { id: string; spans: Span[] }>;
}

function withClaim({ claims, shown }: Batch, id: string, claim: CheckedClaim): Batch {
  const more = new Map(shown);
  for (const [number, source] of claim.open) {
    const spans = [...(shown.get(number)?.spans ?? []), ...excerptFor(claim, source).spans];
    more.set(number, { id: source.id, spans: merged(spans) });
  }
  return { claims: [...claims, [id, claim]], shown: more };
}

function charsOf({ claims, shown }: Batch): number {
  const lengths = [
    ...claims.map(([, { text, setting, before }]) => text.length + setting.length + before.length),
    ...[...shown.values()].flatMap(({ spans }) => spans.map(([start, end]) => end - start)),
  ];
  return lengths.reduce((sum, length) => sum + length, 0);
}

/** Questions for these claims, by their ids. What several claims cite is shown once. */
export function batchClaims(
  claims: [string, CheckedClaim][],
  limits: { claims: number; contextTokens: number },
): Question[] {
  const room = Math.min(MAX_BATCH_CHARS, limits.contextTokens / 2);
  const batches: Batch[] = [];
  for (const [id, claim] of claims) {
    const last = batches.at(-1);
    const grown = last && last.claims.length < limits.claims && withClaim(last, id, claim);
    if (grown && charsOf(grown) <= room) batches[batches.length - 1] = grown;
    else batches.push(withClaim({ claims: [], shown: new Map() }, id, claim));
  }
  return batches.map(({ claims, shown }) =>
    judgeQuestion({
      key: KEY_PREFIX + claims.map(([id]) => id).join(),
      text: judgeText(
        claims.map(([id, claim]) => ({ ...claim, id, cites: [...claim.open.keys()] })),
      ),
      sources: [...shown].map(([number, source]) => ({ number, ...source })),
    }),
  );
}
