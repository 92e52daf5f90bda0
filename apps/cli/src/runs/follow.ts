import { WaggleError } from '@waggle/contracts';
import type { Api } from '../api/api.js';
import { Unreachable } from '../api/transport.js';
import { ApprovalDesk } from '../approvals/attend.js';
import {
  CancelRunDocument,
  RunDocument,
  RunEventsDocument,
  type PrintedRunFragment as Run,
} from '../generated/graphql.js';
import type { ApprovalPolicy } from '../options.js';
import { print, printJson, progress } from '../output.js';
import { interruptible } from '../terminal/interrupt.js';
import { describeBlocks } from './blocks.js';
import { describeSources } from './describe.js';
import { LiveAnswer } from './live-answer.js';
import { Narrator } from './narrator.js';

export const EXIT = { completed: 0, failed: 1, waiting: 3, interrupted: 130 };

export interface FollowOptions {
  json?: boolean;
  onApproval?: ApprovalPolicy;
  /** The approval that has just been decided. Progress is told from there on. */
  decided?: string;
}

export interface Followed {
  run: Run;
  exitCode: number;
}

/** Returns when the run has ended, or is left waiting for a decision. */
async function watch(
  api: Api,
  runId: string,
  answer: LiveAnswer,
  options: FollowOptions,
  signal: AbortSignal,
): Promise<void> {
  const atTerminal = process.stdin.isTTY && process.stderr.isTTY;
  const policy = options.onApproval ?? (atTerminal ? 'prompt' : 'exit');
  const desk = new ApprovalDesk(api, runId, policy, signal);
  const narrator = new Narrator(runId, answer, options.decided);
  let after: string | undefined;

  const events = api.subscribe(RunEventsDocument, () => ({ runId, after }), signal);
  for await (const { runEvents: event } of events) {
    after = event.cursor;
    narrator.tell(event);
    if (event.__typename !== 'ApprovalRequested') continue;
    answer.endLine();
    if (!(await desk.attend())) return;
  }
}

function exitCodeOf({ status }: Run, interrupted: boolean): number {
  if (status === 'COMPLETED') return EXIT.completed;
  if (interrupted) return EXIT.interrupted;
  return status === 'FAILED' || status === 'CANCELLED' ? EXIT.failed : EXIT.waiting;
}

function report(run: Run, answer: LiveAnswer, options: FollowOptions): void {
  if (options.json) printJson(run);
  else {
    answer.complete(run.answer ?? '');
    for (const part of [describeBlocks(run), describeSources(run)]) if (part) print(`\n${part}`);
  }

  if (run.status === 'FAILED') progress(`Run ${run.id} failed: ${run.error}`);
  if (run.status === 'CANCELLED') progress(`Run ${run.id} was cancelled.`);
}

/**
 * Shows a run up to its end, and deals with its approvals. Ctrl-C cancels it, also while
 * `start` is still creating it.
 */
export function followRun(
  api: Api,
  start: string | (() => Promise<string>),
  options: FollowOptions,
): Promise<Followed> {
  return interruptible(async (signal) => {
    const id = typeof start === 'string' ? start : await start();
    const answer = new LiveAnswer(process.stdout.isTTY && !options.json);
    try {
      await watch(api, id, answer, options, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      if (signal.aborted) await api.request(CancelRunDocument, { id });
      const { run } = await api.request(RunDocument, { id });
      report(run, answer, options);
      return { run, exitCode: exitCodeOf(run, signal.aborted) };
    } catch (error) {
      answer.endLine();
      if (!(error instanceof Unreachable)) throw error;
      const advice = `The run is kept. Pick it up with: waggle runs follow ${id}`;
      throw new WaggleError('UNAVAILABLE', `${error.message} ${advice}`);
    }
  });
}
