import { Args, Field, ID, InputType, Mutation, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { Run } from '../run.types.js';
import { Transfers, type Fork } from './transfers.js';

@InputType()
class ForkRunInput implements Fork {
  @Field(() => ID)
  runId!: string;

  @Field(() => ID)
  stepId!: string;

  @Field(() => String, {
    nullable: true,
    description: "A further message. At a run's first step it replaces the run's own.",
  })
  text?: string | null;

  @Field(() => String, { nullable: true, description: 'The id of another model: see `models`.' })
  model?: string | null;
}

@Resolver()
export class ForkResolver {
  constructor(private readonly transfers: Transfers) {}

  @Allow('signedIn')
  @Mutation(() => Run, {
    description:
      'Starts a run in a new conversation that holds everything before the step. No earlier tool is run again, and no approval carries over.',
  })
  forkRun(@CurrentCaller() caller: Caller, @Args('input') input: ForkRunInput): Promise<Run> {
    return this.transfers.fork(caller, input);
  }
}
