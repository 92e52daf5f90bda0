import { Args, ID, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { notFound } from '@waggle/contracts';
import { Sources } from '@waggle/knowledge';
import { Journal, Parts, Runs, type Run as StoredRun } from '@waggle/runs';
import { JsonScalar } from '../../graphql/scalars.js';
import { AfterCursor, First, numberCursor, paged, type After, type Page } from '../paging.js';
import { RunDetails } from '../run-details.js';
import { Run } from '../run.types.js';
import { Step, StepPage } from './step.types.js';
import { stepsOf } from './steps.js';

@Resolver(() => Run)
export class TraceResolver {
  constructor(private readonly details: RunDetails) {}

  @ResolveField(() => StepPage, {
    description: 'One per model call of the run and its descendants, failed attempts included.',
  })
  async steps(
    @Parent() run: StoredRun,
    @First(50) first: number,
    @AfterCursor() after: After,
    @Args('failedOnly', { type: () => Boolean, nullable: true, defaultValue: false })
    failedOnly: boolean | null,
  ): Promise<Page<Step>> {
    const seq = numberCursor(after, 0);
    const steps = stepsOf((await this.details.summary(run)).events);
    const wanted = steps.filter(({ id, failed }) => Number(id) > seq && (failed || !failedOnly));
    return paged(
      first,
      (limit) => wanted.slice(0, limit),
      ({ id }) => id,
    );
  }

  @ResolveField(() => Step)
  async step(@Parent() run: StoredRun, @Args('id', { type: () => ID }) id: string): Promise<Step> {
    const step = stepsOf((await this.details.summary(run)).events).find((each) => each.id === id);
    if (!step) throw notFound('step');
    return step;
  }
}

@Resolver(() => Step)
export class StepResolver {
  /** Each rebuild holds a conversation's history, so they take turns. */
  private lastRebuild: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runs: Runs,
    private readonly journal: Journal,
    private readonly parts: Parts,
    private readonly sources: Sources,
  ) {}

  @ResolveField(() => JsonScalar, {
    nullable: true,
    description: 'The exact body that was sent to the model, rebuilt from the journal.',
  })
  request(@Parent() step: Step): Promise<object> | null {
    if (!step.model) return null;
    const request = this.lastRebuild.then(() => this.rebuild(step));
    this.lastRebuild = request.catch(() => undefined);
    return request;
  }

  private async rebuild({ id, runId }: Step): Promise<object> {
    // A gateway needs the agent's code for nothing else.
    const { rebuildRequest } = await import('@waggle/agent');
    const { workspaceId, conversationId } = await this.runs.get(runId);
    return rebuildRequest(await this.journal.history(runId), Number(id), {
      part: async (hash) => (await this.parts.get(workspaceId, [hash]))[0],
      sources: (ids) => this.sources.get(conversationId, ids),
    });
  }
}
