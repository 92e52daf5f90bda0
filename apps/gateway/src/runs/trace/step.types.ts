import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import { JsonScalar } from '../../graphql/scalars.js';
import { pageType } from '../paging.js';
import { Usage } from '../run.types.js';

@ObjectType({ description: 'A tool call of a step. Until it has a result, `ok` is null.' })
export class StepCall {
  @Field(() => ID)
  id!: string;

  @Field(() => String)
  tool!: string;

  @Field(() => String)
  arguments!: string;

  @Field(() => Boolean, { nullable: true })
  ok?: boolean;

  @Field(() => String, { nullable: true })
  result?: string;

  @Field(() => [Int])
  sourceNumbers!: number[];

  @Field(() => Int, { nullable: true })
  durationMs?: number;
}

@ObjectType({ description: 'One model call, with the tool calls that it made.' })
export class Step {
  @Field(() => ID)
  id!: string;

  @Field(() => ID)
  runId!: string;

  @Field(() => String)
  agent!: string;

  @Field(() => String, { description: 'Empty where Waggle took the step without a model.' })
  model!: string;

  @Field(() => String, { description: 'Of the manifest that chose the tools on offer.' })
  manifestHash!: string;

  @Field(() => String, { description: 'The latest message that the agent had been given.' })
  goal!: string;

  @Field(() => Boolean, {
    description:
      "A question apart from the agent's conversation, or calls that Waggle made for it. No fork can start from it.",
  })
  aside!: boolean;

  @Field(() => String, { nullable: true })
  thinking?: string;

  @Field(() => String, { nullable: true })
  text?: string;

  @Field(() => [StepCall])
  calls!: StepCall[];

  @Field(() => String, { nullable: true, description: 'Why the model call failed.' })
  error?: string;

  @Field(() => String, { nullable: true, description: 'The model that took over after this.' })
  fallback?: string;

  @Field(() => Boolean, { description: 'True if the model call or one of its tools failed.' })
  failed!: boolean;

  @Field(() => Int)
  durationMs!: number;

  @Field(() => Usage)
  usage!: Usage;

  @Field(() => JsonScalar, {
    nullable: true,
    description: "The model's whole reply, put together from its stream.",
  })
  reply?: object;
}

export const StepPage = pageType('StepPage', () => Step);
