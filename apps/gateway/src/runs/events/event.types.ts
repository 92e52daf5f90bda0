import type { Type } from '@nestjs/common';
import { Field, ID, Int, InterfaceType, ObjectType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import { Approval } from '../approvals/approval.types.js';
import { Block, type ShownBlock } from '../blocks/block.types.js';
import { ApprovalStatus, RunStatus, WaitReason } from '../enums.js';
import { pageType } from '../paging.js';
import { PlanReview, ResearchPhase } from '../research/research.types.js';
import { Envelope } from '../swarm/agent.types.js';
import { Attachment, Source, Task, Usage } from '../run.types.js';

@InterfaceType({ resolveType: ({ kind }: { kind: Type }) => kind.name })
export abstract class Event {
  @Field(() => String, { description: 'Pass it as `after` to go on from here, on any gateway.' })
  cursor!: string;

  @Field(() => ID)
  runId!: string;
}

export const EventPage = pageType('EventPage', () => Event);

/** No field names these types, so the schema must be told of them. */
export const EVENT_TYPES: Type[] = [];

function EventType(description: string) {
  return (type: Type) => {
    EVENT_TYPES.push(type);
    ObjectType({ implements: () => Event, description })(type);
  };
}

@ObjectType({ isAbstract: true })
abstract class OfAttempt extends Event {
  @Field(() => Int, { description: 'Names the model call within its run.' })
  attempt!: number;
}

@ObjectType({ isAbstract: true })
abstract class OfCall extends Event {
  @Field(() => ID)
  callId!: string;

  @Field(() => String)
  tool!: string;
}

@EventType('The first event of a run.')
export class RunQueued extends Event {
  @Field(() => ID, { nullable: true })
  parentId?: string;

  @Field(() => String)
  agent!: string;

  @Field(() => String, { nullable: true })
  message?: string;

  @Field(() => [Attachment])
  attachments!: Attachment[];
}

@EventType("What the model chose in the run's first call.")
export class RouteChosen extends Event {
  @Field(() => String)
  route!: string;

  @Field(() => String)
  reason!: string;
}

@EventType(
  'Answer text. Replayed from the start, the deltas of a run without retries add up to its text.',
)
export class TextDelta extends OfAttempt {
  @Field(() => String)
  text!: string;
}

@EventType("The model's thinking, which is no part of the answer.")
export class ThinkingDelta extends TextDelta {}

@EventType('That attempt failed: drop its deltas.')
export class TextReset extends OfAttempt {
  @Field(() => String)
  reason!: string;
}

@EventType('A model has failed for good, and its fallback takes the run over.')
export class ModelSwitched extends Event {
  @Field(() => String)
  from!: string;

  @Field(() => String)
  to!: string;
}

@EventType('A model call has ended, and its text is stored.')
export class ModelReplied extends OfAttempt {
  @Field(() => Int)
  durationMs!: number;

  @Field(() => Usage)
  usage!: Usage;
}

@EventType('The model asked for a tool.')
export class ToolCalled extends OfCall {
  @Field(() => String, { description: 'As the model wrote them, which may not be valid JSON.' })
  arguments!: string;
}

@EventType('A tool has read something. A source that is read again keeps its number.')
export class SourceFound extends Event {
  /** Loaded only if it is asked for. Nest's own resolver would not call it. */
  @Field(() => Source, { middleware: [({ source: event }) => (event as SourceFound).source()] })
  source!: () => Promise<Source>;
}

@EventType('A tool shows something in the answer.')
export class BlockShown extends Event {
  @Field(() => Block, { middleware: [({ source: event }) => (event as BlockShown).block()] })
  block!: () => Promise<ShownBlock>;
}

@EventType('A call has its result.')
export class ToolFinished extends OfCall {
  @Field(() => Boolean)
  ok!: boolean;

  @Field(() => String, { description: 'The opening of the result.' })
  summary!: string;

  @Field(() => [Int])
  sourceNumbers!: number[];

  @Field(() => Int)
  durationMs!: number;
}

@EventType('The run holds no worker until its next event.')
export class RunWaiting extends Event {
  @Field(() => WaitReason)
  waitingFor!: contracts.WaitReason;
}

@EventType('The approval as it was when it was asked for.')
export class ApprovalRequested extends Event {
  @Field(() => Approval)
  approval!: Approval;
}

@EventType('The run has learned of a decision.')
export class ApprovalDecided extends Event {
  @Field(() => ID)
  approvalId!: string;

  @Field(() => ApprovalStatus)
  decision!: contracts.Decision;
}

@EventType('The run has read a message that was sent while it worked.')
export class RunSteered extends Event {
  @Field(() => String)
  text!: string;
}

@EventType('Older parts of the conversation were shortened to fit the model.')
export class ContextCompacted extends Event {}

@EventType("A task was planned, or its status changed. runId is the planner's.")
export class TaskChanged extends Event {
  @Field(() => Task)
  task!: Task;
}

@EventType('Research has entered a phase. Fields of `Research` that have not changed are null.')
export class ResearchAdvanced extends Event {
  @Field(() => ResearchPhase)
  phase!: contracts.ResearchPhase;

  @Field(() => PlanReview, { nullable: true })
  review?: PlanReview;

  @Field(() => String, { nullable: true })
  planNote?: string;

  @Field(() => Int, { nullable: true })
  repairs?: number;

  @Field(() => [String], { nullable: true })
  missing?: string[];

  @Field(() => Int, { nullable: true })
  rewritten?: number;
}

@EventType('An agent of a mesh has read mail.')
export class MailReceived extends Event {
  @Field(() => Envelope)
  envelope!: Envelope;
}

@EventType('The last event of a run.')
export class RunFinished extends Event {
  @Field(() => RunStatus)
  status!: contracts.EndStatus;

  @Field(() => String, { nullable: true })
  error?: string;
}
