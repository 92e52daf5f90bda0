import type { RunEventsSubscription, WaitReason } from '../generated/graphql.js';
import { progress } from '../output.js';
import { describeAdvance } from '../research/phases.js';
import { describeEnvelope } from '../swarm/describe.js';
import { inWords, oneLine } from '../terminal/text.js';
import type { LiveAnswer } from './live-answer.js';

export type RunEvent = RunEventsSubscription['runEvents'];

const LINE_CHARS = 120;
const WAITS: Partial<Record<WaitReason, string>> = {
  FILES: 'Waiting for the files to be read',
  MAIL: 'Waiting for other agents',
  BUDGET: 'Waiting for budget',
  RETRY: 'Waiting to try again',
};

/** Turns the events of a run and its tasks into the live answer and lines of progress. */
export class Narrator {
  private readonly agents = new Map<string, string>();
  /** Runs of tasks, whose ends their planner tells. */
  private readonly tasks = new Set<string>();
  private researching = false;
  private readonly thinking = new Set<string>();
  /** Held until the next event: if the run ends with it, the run's error says the same. */
  private failure: string | undefined;

  constructor(
    private readonly runId: string,
    private readonly answer: LiveAnswer,
    /** Steps up to the decision on this approval are known to the person, and not told again. */
    private quietUntil?: string,
  ) {}

  /** For a run that began before the first event that is told. */
  name(runId: string, path: string): void {
    this.agents.set(runId, path);
  }

  tell(event: RunEvent): void {
    const isOwn = event.runId === this.runId;
    if (this.failure && !(isOwn && event.__typename === 'RunFinished')) this.say(this.failure);
    this.failure = undefined;

    if (event.__typename === 'RunQueued') this.name(event.runId, event.agent);
    if (event.__typename === 'TaskChanged' && event.task.runId) this.tasks.add(event.task.runId);
    if (event.__typename === 'TextDelta' && isOwn) this.answer.add(event.attempt, event.text);
    if (event.__typename === 'ApprovalDecided' && event.approvalId === this.quietUntil) {
      this.quietUntil = undefined;
    }

    if (event.__typename === 'ResearchAdvanced') {
      this.researching = true;
      if (!this.quietUntil) describeAdvance(event).forEach((line) => this.say(line));
    }

    const line = this.lineFor(event);
    if (!line || this.quietUntil) return;
    const path = isOwn || event.__typename === 'MailReceived' ? '' : this.agents.get(event.runId);
    const told = path ? `${path}: ${line}` : line;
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
        const { name, goal, status, error } = event.task;
        if (this.researching && status === 'PENDING')
          return `Step ${name}: ${oneLine(goal, LINE_CHARS)}`;
        const kind = this.researching ? 'Step' : 'Task';
        return `${kind} ${name}: ${inWords(status)}${error ? ` (${error})` : ''}`;
      }
      case 'MailReceived':
        return describeEnvelope(event.envelope);
      case 'RunFinished':
        if (event.runId === this.runId || this.tasks.has(event.runId)) return undefined;
        return `${inWords(event.status)}${event.error ? ` (${event.error})` : ''}`;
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
