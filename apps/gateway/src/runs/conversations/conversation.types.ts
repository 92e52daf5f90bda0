import { Field, ID, InputType, ObjectType } from '@nestjs/graphql';
import { DateTimeScalar } from '../../graphql/scalars.js';
import { SwarmMode } from '../enums.js';
import { pageType } from '../paging.js';

@ObjectType()
export class Conversation {
  @Field(() => ID)
  id!: string;

  @Field(() => ID)
  workspaceId!: string;

  @Field(() => ID, { description: 'Only this person writes to it.' })
  ownerId!: string;

  @Field(() => String)
  title!: string;

  @Field(() => ID, {
    nullable: true,
    description: 'Of its latest turn; null for the built-in agent.',
  })
  profileId!: string | null;

  @Field(() => SwarmMode, { description: 'For its next turn.' })
  swarm!: keyof typeof SwarmMode;

  @Field(() => DateTimeScalar)
  updatedAt!: Date;

  @Field(() => Boolean, { description: 'It can be read and replayed, but not continued.' })
  imported!: boolean;
}

export const ConversationPage = pageType('ConversationPage', () => Conversation);

@ObjectType({ description: 'Who may read a conversation and its files, beside its owner.' })
@InputType('ReadersInput')
export class Readers {
  @Field(() => Boolean, { defaultValue: false, description: 'Everyone in the workspace.' })
  workspace!: boolean;

  @Field(() => [ID], { defaultValue: [] })
  personIds!: string[];
}
