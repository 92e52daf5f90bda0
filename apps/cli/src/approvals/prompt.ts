import type { PrintedApprovalFragment as Approval } from '../generated/graphql.js';
import { progress } from '../output.js';
import { dropTypedAhead, readLine } from '../terminal/keyboard.js';
import type { Decision } from './decide.js';
import { describeApproval } from './describe.js';

interface Choice {
  /** It can be typed whole, or as its first letter. */
  word: string;
  meaning: string;
  decision: Decision | undefined;
}

const LATER: Choice = { word: 'later', meaning: 'leave it waiting', decision: undefined };
const YES: Choice = { word: 'yes', meaning: 'run it', decision: { approve: true } };
const NO: Choice = { word: 'no', meaning: 'deny it', decision: { approve: false } };
const ALWAYS: Choice = {
  word: 'always',
  meaning: 'allow this tool for this run',
  decision: { approve: true, allowForRun: true },
};
const RERUN: Choice = {
  word: 'rerun',
  meaning: 'run it again',
  decision: { outcome: 'RUN_AGAIN' },
};
const OUTCOMES: Choice[] = [
  { word: 'happened', meaning: 'it took effect', decision: { outcome: 'HAPPENED' } },
  RERUN,
  { word: 'give up', meaning: 'go on without it', decision: { outcome: 'GIVE_UP' } },
];

function choicesFor({ kind, mayApprove, mayAllowForRun }: Approval): Choice[] {
  const all =
    kind === 'UNKNOWN_OUTCOME' ? OUTCOMES : mayAllowForRun ? [YES, NO, ALWAYS] : [YES, NO];
  return [...all.filter((choice) => mayApprove || (choice !== YES && choice !== RERUN)), LATER];
}

/** Asks the person. There is no default: without a clear answer it gives undefined. */
export async function promptForDecision(
  approval: Approval,
  signal: AbortSignal,
): Promise<Decision | undefined> {
  const choices = choicesFor(approval);
  const menu = choices.map(({ word, meaning }) => `  [${word[0]}]${word.slice(1)}: ${meaning}`);
  if (!approval.mayApprove) menu.push('Or do nothing: the run goes on once they have decided.');
  await dropTypedAhead();
  progress(['', describeApproval(approval), ...menu].join('\n'));

  const prompt = `Your decision (${choices.map(({ word }) => word[0]).join('/')}): `;
  for (;;) {
    const typed = (await readLine(prompt, { signal }))?.trim().toLowerCase();
    if (typed === undefined) return undefined;
    const choice = choices.find(({ word }) => typed === word || typed === word[0]);
    if (!choice) continue;
    if (choice !== NO) return choice.decision;
    const reason = await readLine('Reason, for the model (optional): ', { signal });
    return signal.aborted ? undefined : { approve: false, reason };
  }
}
