import type {
  Attachment,
  ClosingReason,
  Decision,
  Envelope,
  EventOf,
  PlannedStep,
  Research,
  SourceRef,
  Task,
  TaskResult,
  ToolCall,
  WaitReason,
} from '@waggle/contracts';
import { NOTHING, type Amount } from '@waggle/ledger';

export interface AskedApproval extends EventOf<'approval.requested'> {
  decision?: Decision;
  reason?: string;
}

export interface Call extends ToolCall {
  key: string;
  result?: EventOf<'tool.finished'>;
  approval?: AskedApproval;
  /** For a call that splits the goal. */
  tasks?: Task[];
  /** The path of the agent that it has started. */
  spawned?: string;
  /** For a call that waits for other agents: since when, and how long at most. */
  since?: number;
  until?: number;
}

export interface Said {
  kind: 'said';
  text: string;
  files: Attachment[];
  /** In place of a person's words. `text` is then its payload. */
  mail?: Envelope;
  /** It only informs, and asks for nothing. */
  aside?: boolean;
}

/** What the model said, or Waggle in its place. */
export type Reply = Omit<EventOf<'step.taken'>, 'type'> &
  Partial<Omit<EventOf<'model.replied'>, 'type'>>;

/** A question to a model: its latest attempt, and how many have failed. */
export interface Consultation {
  asked: EventOf<'question.asked'>;
  answer?: EventOf<'question.answered'>;
  failures: number;
}

/** A reply together with its calls' results, so that nothing can part a call from its result. */
export interface Step {
  kind: 'step';
  reply: Reply;
  calls: Call[];
}

export type Entry = Said | Step;

export interface TurnRecord {
  turn: number;
  entries: Entry[];
  /** The ids of the sources that this turn knows, by their number in it. */
  numbers: Map<number, string>;
  mentions: SourceRef[];
}

/** Where the current run stands. */
export interface Progress {
  queued: EventOf<'run.queued'>;
  prompt?: EventOf<'prompt.set'>;
  /** The context window, which an overflow can show to be smaller than it was set. */
  window: number;
  carried: boolean;
  routed: boolean;
  lastStep?: Step;
  /** The id of the model that has taken the run over. */
  fallback?: string;
  /** Failed tries at the next model call. */
  failures: number;
  retryAt: number;
  /** What the provider counted for the last request, while later ones only add to it. */
  measured?: { tokens: number; bytes: number };
  /** A question in flight counts at its reservation. */
  spent: Amount;
  questions: Map<string, Consultation>;
  activeMs: number;
  /** How often each outcome of a step has been seen, and the highest of those counts. */
  outcomes: Map<string, number>;
  repeats: number;
  /** `after` counts the steps that came before. */
  closing?: { reason: ClosingReason; after: number; bare?: boolean };
  answer: string;
  noted: boolean;
  result?: TaskResult;
  /** The tasks that the run itself has planned, as research does. */
  plan: Task[];
  research?: Research;
  /** The steps that a person has settled on. */
  reviewed?: PlannedStep[];
  waitingFor?: WaitReason;
}

/** The fold of an agent's events. The last turn is the current run. */
export interface AgentState {
  turns: TurnRecord[];
  current: TurnRecord;
  progress: Progress;
  /** Where the turn before ended. */
  before?: Progress;
  /** The paths of the agents of a mesh that it has started. */
  children: string[];
  /** The latest prompt of any turn, with its window as overflows have narrowed it since. */
  fitted?: EventOf<'prompt.set'>;
  compaction?: EventOf<'context.compacted'>;
  unreadFiles: Attachment[];
  readFiles: Map<string, EventOf<'files.read'>['files'][number]>;
}

export function freshProgress(queued: EventOf<'run.queued'>): Progress {
  return {
    queued,
    window: 0,
    carried: false,
    routed: false,
    failures: 0,
    retryAt: 0,
    spent: NOTHING,
    questions: new Map(),
    plan: [],
    activeMs: 0,
    outcomes: new Map(),
    repeats: 0,
    answer: '',
    noted: false,
  };
}

/** What came for an idle root is still read after its mesh has been switched off. */
export function getsMail({ progress, children }: AgentState): boolean {
  return progress.queued.swarm?.mode === 'MESH' || children.length > 0;
}

export function stepCount({ lastStep }: Progress): number {
  return lastStep?.reply.step ?? 0;
}

export function openCalls({ lastStep }: Progress): Call[] {
  return lastStep?.calls.filter(({ result }) => !result) ?? [];
}
