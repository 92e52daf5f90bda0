import { setTimeout as sleep } from 'node:timers/promises';
import { Args, ID, Mutation, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { hasEnded } from '@waggle/contracts';
import { Controls, Runs } from '@waggle/runs';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { RunAccess } from './run-access.js';
import { Run, SendMessageInput } from './run.types.js';
import { Turns } from './turns.js';

/** A running run is ended by its worker, which takes a moment. */
const CANCEL_PAUSES_MS = [10, 20, 40, 80, 150, 300, 400];

@Resolver()
export class ControlResolver {
  constructor(
    private readonly access: RunAccess,
    private readonly turns: Turns,
    private readonly controls: Controls,
    private readonly runs: Runs,
  ) {}

  @Allow('signedIn')
  @Mutation(() => Run, {
    description:
      'Returns once the message is stored. Without a conversationId it starts a conversation.',
  })
  sendMessage(
    @CurrentCaller() caller: Caller,
    @Args('input') input: SendMessageInput,
  ): Promise<Run> {
    return this.turns.send(caller, input);
  }

  @Allow('signedIn')
  @Mutation(() => Run, {
    description: 'Stops the run and its descendants, and keeps the answer so far.',
  })
  async cancelRun(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Run> {
    await this.controls.cancel(await this.access.run(caller, id, 'own'));
    let run = await this.runs.get(id);
    for (const pause of CANCEL_PAUSES_MS) {
      if (hasEnded(run.status)) break;
      await sleep(pause);
      run = await this.runs.get(id);
    }
    return run;
  }

  @Allow('signedIn')
  @Mutation(() => Run, {
    description:
      'Gives an unfinished run a new message, which it reads before its next model call.',
  })
  async steerRun(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('text') text: string,
  ): Promise<Run> {
    const run = await this.access.run(caller, id, 'act');
    this.turns.checkText(text);
    await this.controls.steer(run, text);
    return run;
  }

  @Allow('signedIn')
  @Mutation(() => Run, {
    description:
      "A new run that goes on from the last good step of a failed or cancelled one, which must be its conversation's latest.",
  })
  retryRun(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Run> {
    return this.turns.retry(caller, id);
  }
}
