import { Field, InputType, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../../graphql/enums.js';
import { DateTimeScalar } from '../../graphql/scalars.js';

export const ResearchPhase = enumOf('ResearchPhase', contracts.ResearchPhase.options);

@ObjectType({
  description: 'A step of a plan. Without tools, it draws only on the steps it needs.',
})
@InputType('PlannedStepInput')
export class PlannedStep implements contracts.PlannedStep {
  @Field(() => String, { description: 'Up to 40 of a-z, 0-9 and _.' })
  id!: string;

  @Field(() => String)
  question!: string;

  @Field(() => [String])
  tools!: string[];

  @Field(() => [String], { description: 'The steps whose findings it gets.' })
  needs!: string[];
}

@ObjectType({ description: 'A plan that waits for `reviewPlan`.' })
export class PlanReview {
  @Field(() => [PlannedStep])
  steps!: PlannedStep[];

  @Field(() => [String], { description: 'What a step may use.' })
  tools!: string[];

  @Field(() => DateTimeScalar)
  expiresAt!: Date;
}

export function presentReview(review: contracts.Research['review']): PlanReview | undefined {
  return review && { ...review, expiresAt: new Date(review.expiresAt) };
}

@ObjectType({ description: "Where a run's research stands. Its steps are the run's `tasks`." })
export class Research {
  @Field(() => ResearchPhase)
  phase!: contracts.ResearchPhase;

  @Field(() => String, { nullable: true, description: 'As it was understood.' })
  question?: string;

  @Field(() => String, { nullable: true, description: 'fact, comparison, survey or analysis.' })
  intent?: string;

  @Field(() => PlanReview, { nullable: true })
  review?: PlanReview;

  @Field(() => String, { nullable: true, description: 'Why the default plan was used.' })
  planNote?: string;

  @Field(() => Int, { description: 'Rounds of repair so far.' })
  repairs!: number;

  @Field(() => [String], { description: 'What the last evaluation found wanting.' })
  missing!: string[];

  @Field(() => Int, { description: 'Unsupported claims of the draft that were rewritten.' })
  rewritten!: number;
}
