import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { MEMORY_KINDS } from '@waggle/knowledge';
import { enumOf } from '../graphql/enums.js';
import { DateTimeScalar } from '../graphql/scalars.js';
import { pageType } from '../runs/paging.js';

const MemoryKind = enumOf('MemoryKind', MEMORY_KINDS);
const MemoryAction = enumOf('MemoryAction', [
  'created',
  'accepted',
  'updated',
  'deleted',
  'restored',
  'pinned',
  'unpinned',
]);

const DUE = { nullable: true, description: 'Of a follow-up, as YYYY-MM-DD.' };

@ObjectType({ isAbstract: true })
abstract class MemoryState {
  @Field(() => Int, { description: 'Counts from 1.' }) revision!: number;
  @Field(() => MemoryKind) kind!: string;
  @Field() text!: string;
  @Field(() => ID, { nullable: true }) ownerId!: string | null;
  @Field(() => String, { nullable: true, description: 'Their username.' }) owner!: string | null;
  @Field(() => String, DUE) dueOn!: string | null;
  @Field() done!: boolean;
  @Field() pinned!: boolean;
  @Field() deleted!: boolean;

  @Field({ description: 'SHA-256 of the JSON array [kind, text, ownerId, dueOn, done].' })
  contentHash!: string;

  @Field({ description: 'The username of who made this revision.' }) author!: string;

  @Field(() => ID, { nullable: true, description: 'The run that proposed this revision.' })
  sourceRunId!: string | null;

  @Field(() => DateTimeScalar) at!: Date;
}

@ObjectType({ description: "An entry of a workspace's memory, as its latest revision has it." })
export class MemoryEntry extends MemoryState {
  @Field(() => ID) id!: string;
}

@ObjectType()
export class MemoryRevision extends MemoryState {
  @Field(() => MemoryAction) action!: string;
}

@ObjectType({ description: "An agent's proposal. Only the person whose run made it sees it." })
export class MemoryProposal {
  @Field(() => ID) id!: string;
  @Field(() => MemoryKind) kind!: string;
  @Field() text!: string;
  @Field(() => String, DUE) dueOn!: string | null;
  @Field(() => ID) conversationId!: string;
  @Field(() => ID) runId!: string;
  @Field(() => DateTimeScalar) createdAt!: Date;
}

export const MemoryEntryPage = pageType('MemoryEntryPage', () => MemoryEntry);
export const MemoryRevisionPage = pageType('MemoryRevisionPage', () => MemoryRevision);
export const MemoryProposalPage = pageType('MemoryProposalPage', () => MemoryProposal);

@InputType({ isAbstract: true })
abstract class FollowUpInput {
  @Field(() => ID, { nullable: true }) ownerId?: string | null;
  @Field(() => String, DUE) dueOn?: string | null;
  @Field(() => Boolean, { nullable: true }) done?: boolean | null;
}

@InputType()
export class MemoryInput extends FollowUpInput {
  @Field(() => MemoryKind) kind!: string;
  @Field() text!: string;
}

@InputType({ description: 'What is left out stays. Null clears an owner or a due date.' })
export class MemoryPatch extends FollowUpInput {
  @Field(() => MemoryKind, { nullable: true }) kind?: string | null;
  @Field(() => String, { nullable: true }) text?: string | null;
}

@InputType()
export class MemoryFilter {
  @Field(() => MemoryKind, { nullable: true }) kind?: string | null;
  @Field(() => Boolean, { nullable: true }) pinned?: boolean | null;
  @Field(() => Boolean, { nullable: true }) done?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: 'True for only the deleted entries.' })
  deleted?: boolean | null;
}
