import type { Citation, ClosingReason } from '@waggle/contracts';
import { MICRO } from '@waggle/ledger';
import type { Ending } from '@waggle/runs';
import type { AgentRun, End, Wait } from '../agent-run.js';
import { citationsSoFar, verifyCitations } from '../citations/verify.js';
import { citedIn } from '../context/carry.js';
import { callsOf, sourcesOf } from '../context/live-entries.js';
import { stepCount } from '../state/state.js';
import { failedSearchNote } from './search-note.js';

const MAX_LISTED_SOURCES = 12;

/** The cap that a run has reached, in words. */
export function capOf({ owned: { run } }: AgentRun, reason: 'budget' | 'cost'): string {
  return reason === 'cost'
    ? `its cost cap of ${run.cap.cost / MICRO}`
    : `its budget of ${run.cap.tokens} tokens`;
}

function whyEarly(agent: AgentRun, reason: ClosingReason): string {
  switch (reason) {
    case 'steps':
      return `it reached the limit of ${agent.services.settings.WAGGLE_MAX_STEPS} steps`;
    case 'loop':
      return 'the same calls kept giving the same results';
    case 'budget':
    case 'cost': {
      const beyond = agent.progress.closing?.bare ? 'the use of tools' : 'another step';
      return `${capOf(agent, reason)} does not cover ${beyond}`;
    }
  }
}

function note(agent: AgentRun, text: string): void {
  agent.record({ type: 'answer.noted', text: agent.progress.answer ? `\n\n${text}` : text });
}

function hasClosingAnswer({ progress }: AgentRun): boolean {
  const closed = stepCount(progress) > (progress.closing?.after ?? 0);
  return closed && /\S/.test(progress.lastStep?.reply.text ?? '');
}

/** Says why the run stops. Where the model gave no closing answer, it names what was read. */
export function noteEarlyEnd(agent: AgentRun, reason: ClosingReason): void {
  const read = agent.state.current.entries.flatMap(callsOf).flatMap(sourcesOf);
  const numbers = [...new Set(read.map(({ number }) => number))].slice(0, MAX_LISTED_SOURCES);
  const listed = !hasClosingAnswer(agent) && numbers.length > 0;
  const sources = listed ? ` So far it had read [${numbers.join(', ')}].` : '';
  note(agent, `*This run stopped early: ${whyEarly(agent, reason)}.*${sources}`);
}

/** Ends a run whose model has had its last word. */
export async function conclude(agent: AgentRun): Promise<End> {
  const { progress } = agent;
  const { closing, lastStep } = progress;
  if (!progress.noted && !progress.result) {
    const unsearched = await failedSearchNote(agent);
    if (unsearched) note(agent, unsearched);
    if (closing) noteEarlyEnd(agent, closing.reason);
    else if (lastStep?.reply.finish === 'length') {
      note(agent, `*The answer was cut off at its limit of ${lastStep.reply.limit} tokens.*`);
    }
  }

  // The person gets whatever there is. A task's dependants must not build on nothing.
  if (closing && progress.queued.parentId && !progress.result && !hasClosingAnswer(agent)) {
    return { status: 'FAILED', error: `The run stopped: ${whyEarly(agent, closing.reason)}.` };
  }
  return { status: 'COMPLETED' };
}

/** A handover parks the run for no time, so that another worker takes up the check. */
const HANDED_OVER: Wait = { waitingFor: 'RETRY', forMs: 0 };

/** Only an answer that a person will read is worth a judge. */
async function citationsOf(agent: AgentRun, { status }: End): Promise<Citation[] | Wait> {
  const { answer, noted, queued } = agent.progress;
  if (status === 'COMPLETED' && !queued.parentId) {
    // Waggle's own note is the last paragraph, and claims nothing of the sources that it lists.
    const ownWords = noted ? answer.lastIndexOf('\n\n') : answer.length;
    const verified = await verifyCitations(agent, answer, ownWords);
    if (verified) return verified;
    if (agent.owned.lease.stopped === 'handover') return HANDED_OVER;
  }
  return citationsSoFar(agent, answer);
}

/** The last event of a run, with its citations checked, and what its parent is told. */
export async function endingOf(agent: AgentRun, end: End): Promise<Ending | Wait> {
  const { progress, state } = agent;
  const citations = await citationsOf(agent, end);
  if ('waitingFor' in citations) return citations;
  const cancelled = agent.owned.lease.stopped === 'cancelled';
  const finished = {
    type: 'run.finished',
    ...end,
    status: end.status === 'COMPLETED' && cancelled ? 'CANCELLED' : end.status,
    citations: citations.length > 0 ? citations : undefined,
  } as const;
  if (!progress.queued.parentId) return { finished, spent: progress.spent, report: {} };

  const answer = (
    end.status === 'COMPLETED' ? progress.lastStep?.reply.text : progress.answer
  )?.trim();
  const result = progress.result ?? (answer ? { answer } : undefined);
  const sources = citedIn(textsIn(result).join('\n'), state.current);
  return { finished, spent: progress.spent, report: { result, sources } };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(textsIn) : [];
}
