import { WaggleError } from '@waggle/contracts';
import type { Api } from '../api/api.js';
import {
  CancelRunDocument,
  PlanUnderReviewDocument,
  StartPlanDocument,
} from '../generated/graphql.js';
import type { ApprovalPolicy } from '../options.js';
import { progress } from '../output.js';
import { dropTypedAhead, readLine } from '../terminal/keyboard.js';
import { oneLine } from '../terminal/text.js';
import { whileOpen } from '../terminal/while-open.js';

const CHOICES = ['start', 'drop', 'later'] as const;

async function reviewOf(api: Api, id: string, signal: AbortSignal) {
  return (await api.request(PlanUnderReviewDocument, { id }, signal)).run.research?.review;
}

/** There is no default: without a clear answer it gives undefined. */
async function choose(signal: AbortSignal) {
  await dropTypedAhead();
  progress(
    '  [s]tart it\n  [d]rop it\n  [l]ater: leave it waiting, or edit it in the web interface',
  );
  for (;;) {
    const typed = (await readLine('Your decision (s/d/l): ', { signal }))?.trim().toLowerCase();
    const choice = CHOICES.find((word) => typed === word || typed === word[0]);
    if (choice || typed === undefined) return choice;
  }
}

/** Shows a plan that waits, and settles it as the policy says. False if the run is to be left waiting. */
export async function attendToPlan(
  api: Api,
  runId: string,
  policy: ApprovalPolicy,
  signal: AbortSignal,
): Promise<boolean> {
  const review = await reviewOf(api, runId, signal);
  if (!review) return true;
  progress('The plan waits for your review:');
  for (const { id, question, tools, needs } of review.steps) {
    const after = needs.length > 0 ? `; after ${needs.join(', ')}` : '';
    progress(`  ${id}: ${oneLine(question)}\n    (${tools.join(', ') || 'no tools'}${after})`);
  }

  const isOpen = async () => Boolean(await reviewOf(api, runId, signal));
  const choice = policy === 'prompt' ? await whileOpen(isOpen, signal, choose) : undefined;
  if (choice === 'drop') await api.request(CancelRunDocument, { id: runId });
  if (choice === 'start') {
    await api.request(StartPlanDocument, { runId }).catch((error: unknown) => {
      if (!(error instanceof WaggleError && error.code === 'CONFLICT')) throw error;
      progress(error.message);
    });
  }
  if (choice === 'start' || choice === 'drop' || !(await isOpen())) return true;

  progress(`Review it before ${review.expiresAt}, in the web interface or with:`);
  progress(`  waggle runs start ${runId}\n  waggle runs cancel ${runId}`);
  return policy === 'wait';
}
