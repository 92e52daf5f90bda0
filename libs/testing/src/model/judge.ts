import type { ChatRequest, MockReply, Responder } from './types.js';

export interface JudgedClaim {
  id: string;
  claim: string;
  cites: number[];
}

export interface MockJudgment {
  verdict: string;
  quotes?: string[];
}

export function isJudgeRequest({ messages }: Partial<ChatRequest>): boolean {
  const [first] = Array.isArray(messages) ? messages : [];
  return first?.role === 'system' && first.content.startsWith('You check citations.');
}

export function claimsIn({ messages }: ChatRequest): JudgedClaim[] {
  const [list = ''] = (messages.at(-1)?.content ?? '').split('\n\n');
  const lines = list.split('\n').slice(1);
  return lines.map((line) => JSON.parse(line) as JudgedClaim);
}

/** A judge that rules on each claim as told, and leaves out those that it is told nothing of. */
export function judging(
  rule: (claim: JudgedClaim) => MockJudgment | undefined,
  manner: MockReply = {},
): Responder {
  return (body) => {
    const judgments = claimsIn(body).flatMap((claim) => {
      const judgment = rule(claim);
      return judgment ? { id: claim.id, ...judgment } : [];
    });
    return { text: JSON.stringify({ judgments }), pieces: 1, ...manner };
  };
}

/** Certifies nothing and flags nothing, so that what the rules leave open stays unverified. */
export const ABSTAIN = judging(() => undefined);
