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
import { attendToPlan } from '../research/review.js';
import { atWork, describeAtWork, describeUnread, swarmOf } from '../swarm/describe.js';
import { outlastAgents } from '../swarm/outlast.js';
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
  /** The run's plan has just been started. */
  reviewed?: boolean;
  /** Agents that outlive the run are not waited for. This tells how to get back to them. */
  leaveAgents?: (runId: string) => string;
}

export interface Followed {
  run: Run;
  exitCode: number;
}

/** One run as the terminal sees it, with the agents that outlive it. */
class Watch {
  readonly answer: LiveAnswer;
  private readonly narrator: Narrator;
  private readonly policy: ApprovalPolicy;
  private readonly desks = new Map<string, ApprovalDesk>();

  constructor(
    private readonly api: Api,
    private readonly runId: string,
    private readonly options: FollowOptions,
    private readonly signal: AbortSignal,
    private after?: string,
  ) {
    const atTerminal = process.stdin.isTTY && process.stderr.isTTY;
    this.policy = options.onApproval ?? (atTerminal ? 'prompt' : 'exit');
    this.answer = new LiveAnswer(process.stdout.isTTY && !options.json);
    this.narrator = new Narrator(runId, this.answer, options.decided);
  }

  /** False if `work` leaves something waiting for a decision. Ctrl-C cancels the run. */
  async unlessInterrupted(work: Promise<boolean>): Promise<boolean> {
    const through = await work.catch((error: unknown) => {
      if (!this.signal.aborted) throw error;
      return false;
    });
    if (this.signal.aborted) await this.api.request(CancelRunDocument, { id: this.runId });
    return through;
  }

  async run(): Promise<boolean> {
    const { api, runId, signal } = this;
    const events = api.subscribe(RunEventsDocument, () => ({ runId, after: this.after }), signal);
    for await (const { runEvents: event } of events) {
      this.after = event.cursor;
      this.narrator.tell(event);
      if (event.__typename === 'ResearchAdvanced' && event.phase === 'REVIEWING') {
        const goesOn =
          this.options.reviewed || (await attendToPlan(api, runId, this.policy, signal));
        if (!goesOn) return false;
      }
      if (event.__typename !== 'ApprovalRequested') continue;
      this.answer.endLine();
      if (!(await this.deskOf(runId).attend())) return false;
    }
    return true;
  }

  async agents(conversationId: string): Promise<boolean> {
    const { api, after, narrator, signal, deskOf } = this;
    const swarm = await swarmOf(api, conversationId, signal);
    const advice = this.options.leaveAgents?.(this.runId);
    if (atWork(swarm).length > 0 && !advice) {
      return outlastAgents(swarm, { api, conversationId, after, narrator, deskOf, signal });
    }
    const [unread, working] = [describeUnread(swarm), describeAtWork(swarm)];
    if (unread) progress(unread);
    if (working) progress(`${working} ${advice}`);
    return true;
  }

  private readonly deskOf = (rootId: string): ApprovalDesk => {
    const desk =
      this.desks.get(rootId) ?? new ApprovalDesk(this.api, rootId, this.policy, this.signal);
    this.desks.set(rootId, desk);
    return desk;
  };
}

function exitCodeOf({ status }: Run, interrupted: boolean, through: boolean): number {
  if (status === 'COMPLETED' && through) return EXIT.completed;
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
 * Shows a run up to its end, and then the agents that outlive it, and deals with their approvals.
 * Ctrl-C cancels it, also while `start` is still creating it.
 */
export function followRun(
  api: Api,
  start: string | (() => Promise<string>),
  options: FollowOptions,
): Promise<Followed> {
  return interruptible(async (signal) => {
    const id = typeof start === 'string' ? start : await start();
    const watch = new Watch(api, id, options, signal);
    try {
      let through = await watch.unlessInterrupted(watch.run());
      const { run } = await api.request(RunDocument, { id });
      report(run, watch.answer, options);
      if (through && run.swarm !== 'OFF') {
        through = await watch.unlessInterrupted(watch.agents(run.conversationId));
      }
      return { run, exitCode: exitCodeOf(run, signal.aborted, through) };
    } catch (error) {
      watch.answer.endLine();
      if (!(error instanceof Unreachable)) throw error;
      const advice = `The run is kept. Pick it up with: waggle runs follow ${id}`;
      throw new WaggleError('UNAVAILABLE', `${error.message} ${advice}`);
    }
  });
}

/** Only the agents, from the conversation's `cursor` on. `runId` is its latest turn. Gives the exit code. */
export function followAgents(
  api: Api,
  { conversationId, runId, cursor }: { conversationId: string; runId: string; cursor: string },
  { onApproval }: FollowOptions,
): Promise<number> {
  return interruptible(async (signal) => {
    const watch = new Watch(api, runId, { onApproval }, signal, cursor);
    if (await watch.unlessInterrupted(watch.agents(conversationId))) return EXIT.completed;
    return signal.aborted ? EXIT.interrupted : EXIT.waiting;
  });
}
