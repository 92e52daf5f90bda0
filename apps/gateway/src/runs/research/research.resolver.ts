import { Args, ID, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { Controls, planFaults, type Run as StoredRun } from '@waggle/runs';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { RunAccess } from '../run-access.js';
import { RunDetails } from '../run-details.js';
import { Run } from '../run.types.js';
import { PlannedStep, presentReview, Research } from './research.types.js';

const NO_REVIEW = 'This run has no plan that waits for review.';

@Resolver(() => Run)
export class ResearchResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly details: RunDetails,
    private readonly controls: Controls,
    private readonly settings: Settings,
  ) {}

  @ResolveField(() => Research, { nullable: true, description: 'Null unless the run researches.' })
  async research(@Parent() run: StoredRun): Promise<Research | undefined> {
    const { research, finished } = await this.details.summary(run);
    if (!research) return undefined;
    const { review, ...rest } = research;
    const waits = review && research.phase === 'REVIEWING' && !finished;
    return {
      ...{ repairs: 0, missing: [], rewritten: 0, ...rest },
      review: waits ? presentReview(review) : undefined,
    };
  }

  @Allow('signedIn')
  @Mutation(() => Run, {
    description: 'Starts a plan that waits: as proposed, or with these steps. cancelRun drops it.',
  })
  async reviewPlan(
    @CurrentCaller() caller: Caller,
    @Args('runId', { type: () => ID }) runId: string,
    @Args('steps', { type: () => [PlannedStep], nullable: true }) given?: PlannedStep[] | null,
  ): Promise<Run> {
    const run = await this.access.run(caller, runId, 'act');
    const { review } = (await this.research(run)) ?? {};
    if (!review) throw new WaggleError('CONFLICT', NO_REVIEW);

    const steps = given ?? review.steps;
    const maxSteps = this.settings.WAGGLE_RESEARCH_STEPS;
    const faults = planFaults(steps, { tools: review.tools, maxSteps });
    if (faults.length > 0) throw new WaggleError('BAD_USER_INPUT', faults.join(' '));
    await this.controls.deliver(run, { type: 'plan.reviewed', steps }, NO_REVIEW);
    return run;
  }
}
