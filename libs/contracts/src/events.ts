import { z } from 'zod';
import { Warrant } from './authority.js';
import { Attachment } from './files.js';
import { ModelDescription, TokenUsage, Utterance } from './models.js';
import {
  ApprovalKind,
  Citation,
  ContentId,
  Decision,
  EndStatus,
  SourceRef,
  Span,
  Task,
  TaskResult,
  WaitReason,
} from './runs.js';
import { PlannedStep, Research } from './research.js';
import { Effort, Envelope, Exchange, Swarm } from './swarm.js';
import { Risk } from './tools.js';

/** Stored with every event. Raise it, and upgrade on reading, when a stored shape changes. */
export const EVENT_VERSION = 1;

const count = z.int32().min(0);

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

/** What one model call is charged. `cost` is in micro-units, and missing without a price. */
export const Charge = TokenUsage.extend({
  cost: z.int().min(0).optional(),
  estimated: z.boolean().optional(),
});
export type Charge = z.infer<typeof Charge>;

/** A place in an agent's transcript: an entry of one of its turns. */
export const Position = z.object({ turn: count, entry: count });
export type Position = z.infer<typeof Position>;

/** `budget` is the cap on tokens, and `cost` the one on money. */
export const ClosingReason = z.enum(['steps', 'budget', 'cost', 'loop']);
export type ClosingReason = z.infer<typeof ClosingReason>;

const modelCall = {
  /** Names the call's live stream. */
  attempt: count,
  /** The output limit that was sent. */
  limit: count,
  ms: count,
  charge: Charge,
};

export const RunEvent = z.discriminatedUnion('type', [
  event('run.queued', {
    agent: z.string(),
    warrant: Warrant,
    parentId: z.string().optional(),
    /** Missing when the run only goes on from the turn before. */
    text: z.string().optional(),
    files: z.array(Attachment).optional(),
    /** Set when the person chose it, instead of leaving the route to the model. */
    mode: z.enum(['CHAT', 'RESEARCH']).optional(),
    /** A plan of research waits for the person before it starts. */
    reviewPlan: z.boolean().optional(),
    /** A fork made this task a root, so its text is a model's and not a person's. */
    wasTask: z.boolean().optional(),
    /** The first run of a fork: the turns before it are copies. */
    opensFork: z.boolean().optional(),
    /** The run starts with a search of the web. */
    searchFirst: z.boolean().optional(),
    model: z.string().optional(),
    effort: Effort.optional(),
    swarm: Swarm.optional(),
    /** For a sub-agent: which of its turns this is, what it inherits, and the mail that woke it. */
    ordinal: count.optional(),
    forked: z.array(Exchange).optional(),
    mail: z.array(Envelope).optional(),
    /** For a task: the fields to return, and the sources that its inputs cite. */
    returns: z.array(z.string()).optional(),
    sources: z.array(SourceRef).optional(),
  }),
  event('run.steered', { text: z.string() }),
  event('run.waiting', { waitingFor: WaitReason }),
  /** The next model call must answer, without tools. `bare` saves even their descriptions. */
  event('run.closing', { reason: ClosingReason, bare: z.boolean().optional() }),
  event('run.finished', {
    status: EndStatus,
    error: z.string().optional(),
    citations: z.array(Citation).optional(),
  }),

  event('files.read', {
    files: z.array(
      z.object({
        id: z.string(),
        pageCount: count.optional(),
        error: z.string().optional(),
        /** The source that holds what the model is told of the file. */
        profile: ContentId.optional(),
      }),
    ),
  }),
  /** Sources of earlier turns or of mail, under their numbers in this tree. */
  event('sources.carried', {
    sources: z.array(SourceRef),
    /** What the numbers in this turn's message meant to the person who wrote it. */
    mentions: z.array(SourceRef).optional(),
  }),
  /** Holds for the calls that follow. `prefix` is the part with system prompt and tools. */
  event('prompt.set', {
    model: ModelDescription,
    prefix: ContentId,
    /** The hash of the authority that chose those tools. */
    manifest: z.string(),
    window: count,
    /** The model's window by its settings, where an overflow has shown that to be too large. */
    statedWindow: count.optional(),
    resultTokens: count,
  }),
  event('context.compacted', {
    /** Tool results before this are left out of prompts. */
    clearedBefore: Position,
    /** Entries before this give way to the digest. */
    droppedBefore: Position,
    digest: z.string(),
    window: count,
    /** The agent's children in a mesh, since the turns that started them may no longer be read. */
    children: z.array(z.string()).optional(),
  }),
  event('route.chosen', { route: z.string(), reason: z.string() }),

  event('model.replied', {
    ...modelCall,
    ...Utterance.shape,
    /** Counts the run's replies from 1. Its calls have the keys `STEP.0`, `STEP.1` and so on. */
    step: count,
    finish: z.enum(['stop', 'length', 'stopped']),
    /** The size of the request. */
    bytes: count,
  }),
  event('model.failed', {
    ...modelCall,
    /** `interrupted`: the worker was shut down or lost. */
    kind: z.enum(['transient', 'overflow', 'permanent', 'interrupted']),
    error: z.string(),
    retryAt: z.number().optional(),
  }),
  /** A step that Waggle takes for the agent, without asking its model. */
  event('step.taken', { step: count, ...Utterance.pick({ text: true, toolCalls: true }).shape }),

  /** A question to a model, apart from the agent's conversation. `key` names it within the run. */
  event('question.asked', {
    key: z.string(),
    /** What it is for, in words for the trace. */
    goal: z.string(),
    model: ModelDescription,
    /** The part with its system prompt. */
    prefix: ContentId,
    text: z.string(),
    /** Shown after the text: each whole, or else only its `spans`. */
    sources: z.array(SourceRef.extend({ spans: z.array(Span).optional() })).optional(),
    limit: count,
    /** What is reserved for it, and charged if its worker is lost. */
    reserved: Charge,
  }),
  /** With `error` it was not answered, and with `retryAt` too it may be asked again. */
  event('question.answered', {
    key: z.string(),
    text: z.string(),
    error: z.string().optional(),
    retryAt: z.number().optional(),
    ms: count,
    charge: Charge,
  }),

  /** The run goes on with the fallback of the model that has just failed. These are their ids. */
  event('model.switched', { from: z.string(), to: z.string() }),
  /** Waggle's own words in the answer, such as why it stops early. */
  event('answer.noted', { text: z.string() }),

  event('tool.finished', {
    key: z.string(),
    tool: z.string(),
    ok: z.boolean(),
    text: z.string(),
    sources: z.array(SourceRef).optional(),
    blocks: z.array(ContentId).optional(),
    /** In place of content of its own: a further part of an earlier result. */
    continues: z.object({ result: z.string(), offset: z.int().min(0) }).optional(),
    ms: count,
  }),
  event('approval.requested', {
    id: z.string(),
    kind: ApprovalKind,
    key: z.string(),
    /** Counts the times that the call has been started before. */
    round: count,
    agent: z.string(),
    tool: z.string(),
    arguments: z.string(),
    risk: Risk,
    /** What packs grant the tool by, and what the run was granted: they say who approves. */
    names: z.array(z.string()),
    warrant: Warrant,
    preview: z.string().optional(),
    expiresAt: z.int().min(0).max(8.64e15),
  }),
  event('approval.decided', { id: z.string(), decision: Decision, reason: z.string().optional() }),

  /** `key` is the call that planned the task. Without one, it belongs to the run's own plan. */
  event('task.changed', { key: z.string().optional(), task: Task }),
  event('research.advanced', Research.shape),
  event('plan.reviewed', { steps: z.array(PlannedStep) }),

  event('agent.spawned', { key: z.string(), path: z.string() }),
  /** The call begins to wait for other agents. A wait for tasks has no end. */
  event('call.timed', { key: z.string(), since: z.int().min(0), until: z.int().min(0).optional() }),
  event('mail.received', { mail: z.array(Envelope) }),
  event('result.submitted', { result: TaskResult }),
]);
export type RunEvent = z.infer<typeof RunEvent>;
export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

/** `seq` numbers a conversation's events from 1, without holes. */
export interface StoredEvent {
  seq: number;
  runId: string;
  event: RunEvent;
}

/** What others leave in a run's inbox, for its owner to journal. */
export type Mail =
  | EventOf<'run.steered' | 'approval.decided' | 'plan.reviewed'>
  | ({ type: 'child.finished'; runId: string; status: EndStatus } & Pick<
      Task,
      'result' | 'sources' | 'error'
    >);

/** A piece of a model call that is still in flight. It is never stored. */
export interface Delta {
  runId: string;
  attempt: number;
  channel: 'text' | 'thinking';
  offset: number;
  text: string;
}

export function callKey(step: number, index: number): string {
  return `${step}.${index}`;
}

/** The model that the person or the profile chose. Nothing means the instance's default. */
export function chosenModel({ model, warrant }: EventOf<'run.queued'>): string | undefined {
  return model ?? warrant.profile?.model ?? undefined;
}
