import { Field, Float, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import { DateTimeScalar, JsonScalar } from '../graphql/scalars.js';
import { RunMode, RunStatus, SearchMode, SwarmMode, TaskStatus, Verdict } from './enums.js';
import { pageType } from './paging.js';

@ObjectType({ description: 'One turn of one agent.' })
export class Run {
  @Field(() => ID)
  id!: string;

  @Field(() => ID)
  conversationId!: string;

  @Field(() => ID, { description: 'Whose run it is.' })
  personId!: string;

  @Field(() => ID, { nullable: true })
  parentId?: string | null;

  @Field(() => String, {
    description: "The agent's path: /root, or a path below it for a task or sub-agent.",
  })
  agent!: string;

  @Field(() => DateTimeScalar)
  createdAt!: Date;

  @Field(() => RunStatus)
  status!: contracts.RunStatus;

  @Field(() => [String], {
    description: 'On a root run: the write tools that it and its tasks may use without asking.',
  })
  allowedTools!: string[];
}

export const RunPage = pageType('RunPage', () => Run);

@ObjectType({ description: 'The version of a profile that a run used.' })
export class ProfileStamp {
  @Field(() => ID)
  id!: string;

  @Field(() => String)
  name!: string;

  @Field(() => Int)
  version!: number;

  @Field(() => String)
  fingerprint!: string;
}

@ObjectType({ description: 'An upload, under its name in a conversation.' })
export class Attachment {
  @Field(() => ID)
  id!: string;

  @Field(() => String)
  name!: string;
}

@ObjectType()
export class Usage {
  @Field(() => Int)
  inputTokens!: number;

  @Field(() => Int)
  outputTokens!: number;

  @Field(() => Float, { nullable: true, description: 'Null where no price is known.' })
  cost?: number;

  @Field(() => Boolean, { description: 'True if a provider did not report on some call.' })
  estimated!: boolean;
}

@ObjectType({ description: 'Something that a tool read, cited as [number].' })
export class Source {
  @Field(() => Int)
  number!: number;

  @Field(() => String)
  title!: string;

  @Field(() => String, { nullable: true })
  url?: string;

  @Field(() => ID, { nullable: true })
  fileId?: string;

  @Field(() => Int, { nullable: true })
  page?: number;

  @Field(() => String, { nullable: true })
  heading?: string;

  @Field(() => String, { nullable: true, description: 'Null once its file has been deleted.' })
  text?: string;

  @Field(() => Boolean, { description: 'True if it comes from an earlier turn.' })
  carried!: boolean;
}

@ObjectType({
  description: 'One per claim and source number cited for it, dangling numbers included.',
})
export class Citation {
  @Field(() => String)
  claim!: string;

  @Field(() => Int)
  sourceNumber!: number;

  @Field(() => String, { nullable: true, description: 'The sentence closest to the claim.' })
  passage?: string;

  @Field(() => Verdict)
  verdict!: contracts.Verdict;
}

@ObjectType({ description: 'A part of a goal, done by a child run.' })
export class Task {
  @Field(() => String)
  name!: string;

  @Field(() => String)
  goal!: string;

  @Field(() => [String], { description: 'The tasks whose results it gets.' })
  needs!: string[];

  @Field(() => [String], { nullable: true, description: "Null for all of its planner's." })
  tools?: string[];

  @Field(() => TaskStatus)
  status!: contracts.TaskStatus;

  @Field(() => ID, { nullable: true })
  runId?: string;

  @Field(() => JsonScalar, { nullable: true })
  result?: object;

  @Field(() => String, { nullable: true })
  error?: string;
}

@InputType()
export class SendMessageInput {
  @Field(() => ID)
  workspaceId!: string;

  @Field(() => ID, { nullable: true })
  conversationId?: string | null;

  @Field(() => String)
  text!: string;

  @Field(() => [ID], { nullable: true })
  fileIds?: string[] | null;

  @Field(() => ID, {
    nullable: true,
    description: "The agent. Omitted keeps the conversation's, and null is the built-in one.",
  })
  profileId?: string | null;

  @Field(() => RunMode, { nullable: true, defaultValue: RunMode.AUTO })
  mode?: keyof typeof RunMode | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'A plan of research waits for `reviewPlan` before it starts.',
  })
  reviewPlan?: boolean | null;

  @Field(() => SearchMode, { nullable: true, defaultValue: SearchMode.AUTO })
  search?: keyof typeof SearchMode | null;

  @Field(() => SwarmMode, { nullable: true, description: "Omitted keeps the conversation's mode." })
  swarm?: keyof typeof SwarmMode | null;

  @Field(() => Int, {
    nullable: true,
    description: "Input plus output tokens for the whole tree of runs, up to the instance's cap.",
  })
  maxTokens?: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'Sending the same key again returns the first run.',
  })
  idempotencyKey?: string | null;
}
