import type { RunEventsSubscription, WaitReason } from '../generated/graphql.js';
import { progress } from '../output.js';
import { inWords, oneLine } from '../terminal/text.js';
import type { LiveAnswer } from './live-answer.js';

export type RunEvent = RunEventsSubscription['runEvents'];

const LINE_CHARS = 120;
const WAITS: Partial<Record<WaitReason, string>> = {
  FILES: 'Waiting for the files to be read',
  MAIL: 'Waiting for other agents',
  REVIEW: 'Waiting for a review of the plan',
  BUDGET: 'Waiting for budget',
  RETRY: 'Waiting to try again',
};

/** Turns the events of a run and its tasks into the live answer and lines of progress. */
export class Narrator {
  private readonly agents = new Map<string, string>();
  private readonly thinking = new Set<string>();
  /** Held until the next event: if the run ends with it, the run's error says the same. */
  private failure: string | undefined;

  constructor(
    private readonly runId: string,
    private readonly answer: LiveAnswer,
    /** Steps up to the decision on this approval are known to the person, and not told again. */
    private quietUntil?: string,
  ) {}

  tell(event: RunEvent): void {
    const isOwn = event.runId === this.runId;
    if (this.failure && !(isOwn && event.__typename === 'RunFinished')) this.say(this.failure);
    this.failure = undefined;

    if (event.__typename === 'RunQueued') this.agents.set(event.runId, event.agent);
    if (event.__typename === 'TextDelta' && isOwn) this.answer.add(event.attempt, event.text);
    if (event.__typename === 'ApprovalDecided' && event.approvalId === this.quietUntil) {
      this.quietUntil = undefined;
    }

    const line = this.lineFor(event);
    if (!line || this.quietUntil) return;
    const told = isOwn ? line : `${this.agents.get(event.runId)}: ${line}`;
    if (event.__typename === 'TextReset') this.failure = told;
    else this.say(told);
  }

  private say(line: string): void {
    this.answer.endLine();
    progress(`· ${oneLine(line)}`);
  }

  private lineFor(event: RunEvent): string | undefined {
    switch (event.__typename) {
      case 'ThinkingDelta': {
        const call = `${event.runId} ${event.attempt}`;
        if (this.thinking.has(call)) return undefined;
        this.thinking.add(call);
        return 'Thinking';
      }
      case 'TextReset': {
        const wasShown = event.runId === this.runId && this.answer.drop(event.attempt);
        return `${wasShown ? 'Disregard the reply above' : 'A model call failed'}: ${event.reason}`;
      }
      case 'ModelSwitched':
        return `Going on with the fallback model ${event.to}`;
      case 'ToolCalled':
        return `${event.tool} ${oneLine(event.arguments, LINE_CHARS)}`;
      case 'ToolFinished':
        return event.ok ? undefined : `${event.tool} failed: ${event.summary}`;
      case 'TaskChanged': {
        const { name, status, error } = event.task;
        return `Task ${name}: ${inWords(status)}${error ? ` (${error})` : ''}`;
      }
      case 'ApprovalDecided':
        return `Decision: ${inWords(event.decision)}`;
      case 'RunWaiting':
        return WAITS[event.waitingFor];
      case 'RunSteered':
        return 'The run has read a further message';
      case 'ContextCompacted':
        return 'Shortened the history to fit the model';
      default:
        return undefined;
    }
  }
}
