import type { Citation } from '@waggle/contracts';
import { citeJudgment, type CheckedClaim } from '@waggle/knowledge';
import PQueue from 'p-queue';
import type { AgentRun, Wait } from '../agent-run.js';
import { consult, consultant, type Question } from '../questions/consult.js';
import type { Consultation } from '../state/state.js';
import { batchClaims, idsIn, judgeQuestion } from './batches.js';
import { identify } from './claim-ids.js';
import { readJudgments } from './judge-prompt.js';

/** The question that each claim of this run was put in, by the claim's id. */
function askedSoFar({ progress }: AgentRun): Map<string, Consultation> {
  return new Map(
    [...progress.questions].flatMap(([key, question]) => idsIn(key).map((id) => [id, question])),
  );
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
