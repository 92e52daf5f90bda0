import type { Citation } from '@waggle/contracts';
import { citeJudgment, type CheckedClaim } from '@waggle/knowledge';
import PQueue from 'p-queue';
import type { AgentRun, Wait } from '../agent-run.js';
import { consult, consultant, type Question } from '../questions/consult.js';
import type { Consultation } from '../state/state.js';
import { batchClaims, claimId, idsIn, judgeQuestion, statementOf } from './batches.js';
import { readJudgments } from './judge-prompt.js';

/** The question that each claim of this run was put in, by the claim's id. */
function askedSoFar({ progress }: AgentRun): Map<string, Consultation> {
  return new Map(
    [...progress.questions].flatMap(([key, question]) => idsIn(key).map((id) => [id, question])),
  );
}

/**
 * The id of each open claim. One whose surroundings have been rewritten keeps its earlier id, but the
 * same words in two places are two claims: "It is free" can hold of one thing and not of another.
 */
function identify(claims: CheckedClaim[], asked: Map<string, unknown>): Map<CheckedClaim, string> {
  const open = claims.filter(({ open }) => open.size > 0);
  const ids = new Map(open.map((claim) => [claim, claimId(claim)]));
  const present = new Set(ids.values());
  const spare = new Map<string, string[]>();
  for (const id of asked.keys()) {
    if (!present.has(id)) spare.set(statementOf(id), [...(spare.get(statementOf(id)) ?? []), id]);
  }
  for (const [claim, id] of ids) {
    if (!asked.has(id)) ids.set(claim, spare.get(statementOf(id))?.shift() ?? id);
  }
  return ids;
}

/** The claims' citations, with the judgments that the journal holds. */
export function withJudgments(agent: AgentRun, claims: CheckedClaim[]): Citation[] {
  if (claims.length === 0) return [];
  const asked = askedSoFar(agent);
  const ids = identify(claims, asked);
  const replies = [...new Set(asked.values())].map(({ answer }) => answer?.text ?? '');
  const judgments = new Map(replies.flatMap((reply) => [...readJudgments(reply)]));
  return claims.flatMap((claim) => {
    const judgment = judgments.get(ids.get(claim) ?? '');
    return judgment ? citeJudgment(claim, judgment) : claim.citations;
  });
}

async function questionsFor(agent: AgentRun, claims: CheckedClaim[]): Promise<Question[]> {
  const { settings } = agent.services;
  const asked = askedSoFar(agent);
  const open = new Map([...identify(claims, asked)].map(([claim, id]) => [id, claim]));
  const { offline, contextTokens } = (await consultant(agent, 'fast')).info;
  if (offline) return [];

  const earlier = new Set([...open.keys()].flatMap((id) => asked.get(id)?.asked ?? []));
  const fresh = [...open]
    .filter(([id]) => !asked.has(id))
    .slice(0, Math.max(settings.WAGGLE_JUDGE_MAX_CLAIMS - asked.size, 0));
  return [
    ...[...earlier].map(judgeQuestion),
    ...batchClaims(fresh, { claims: settings.WAGGLE_JUDGE_BATCH, contextTokens }),
  ];
}

/** Puts the claims that the rules left open to the fast model, unless it has had them already. */
export async function judge(agent: AgentRun, claims: CheckedClaim[]): Promise<Wait | undefined> {
  const questions = await questionsFor(agent, claims);
  if (questions.length === 0) return undefined;

  const { WAGGLE_JUDGE_PARALLEL: concurrency, WAGGLE_JUDGE_TIMEOUT_MS: ms } =
    agent.services.settings;
  const deadline = AbortSignal.timeout(ms);
  const results = await new PQueue({ concurrency }).addAll(
    questions.map((question) => () => consult(agent, { ...question, deadline })),
  );
  return results.find((result) => result !== undefined && 'waitingFor' in result);
}
