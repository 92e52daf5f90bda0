import { batchClaims, claimId, questionMessage, readJudgments } from '@waggle/agent';
import { messageOf, type Citation } from '@waggle/contracts';
import { citeJudgment, type CheckedClaim, type Judgment } from '@waggle/knowledge';
import type { Model } from '@waggle/models';
import type { Settings } from '@waggle/platform';
import PQueue from 'p-queue';

const UNHEARD = { onText() {}, onThinking() {} };

/** Each claim's citation after judging, with the batches, prompt and checks of a run. */
export async function judgeAll(
  claims: CheckedClaim[],
  model: Model,
  settings: Settings,
): Promise<{ citations: Citation[]; calls: number; failures: string[] }> {
  const open = claims.filter(({ open }) => open.size > 0);
  const sources = new Map(open.flatMap(({ open }) => [...open.values()].map((s) => [s.id, s])));
  const questions = batchClaims(
    open.map((claim) => [claimId(claim), claim]),
    { claims: settings.WAGGLE_JUDGE_BATCH, contextTokens: model.info.contextTokens },
  );
  const judgments = new Map<string, Judgment>();
  const failures: string[] = [];

  await new PQueue({ concurrency: settings.WAGGLE_JUDGE_PARALLEL }).addAll(
    questions.map(({ system, maxOutputTokens: wanted = Infinity, ...wording }) => async () => {
      const messages = [questionMessage(wording, sources)];
      const maxOutputTokens = Math.min(wanted, model.info.maxOutputTokens);
      const signal = AbortSignal.timeout(settings.WAGGLE_JUDGE_TIMEOUT_MS);
      try {
        const reply = await model.call(
          { system, messages, tools: [], maxOutputTokens },
          UNHEARD,
          signal,
        );
        for (const [id, judgment] of readJudgments(reply.text)) judgments.set(id, judgment);
      } catch (error) {
        failures.push(messageOf(error));
      }
    }),
  );
  const citations = claims.flatMap((claim) => {
    const judgment = judgments.get(claimId(claim));
    return (judgment ? citeJudgment(claim, judgment) : claim.citations).slice(-1);
  });
  return { citations, calls: questions.length, failures };
}
