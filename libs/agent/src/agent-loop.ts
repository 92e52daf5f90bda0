import { Injectable } from '@nestjs/common';
import { LeaseLost, type OwnedRun } from '@waggle/runs';
import { AgentRun, AgentServices, SERVICE_DOWN, type Outcome, type Wait } from './agent-run.js';
import { chargeLostQuestions } from './questions/consult.js';
import { nextAction, type Action } from './state/next-action.js';
import { recordChildEnding } from './steps/advance-tasks.js';
import { awaitFiles } from './steps/await-files.js';
import { callModel, chargeLostAttempt } from './steps/call-model.js';
import { shareKeeping } from './steps/closing-reserve.js';
import { conclude, endingOf } from './steps/conclude.js';
import { runCalls } from './steps/run-calls.js';
import { searchFirst } from './steps/search-first.js';
import { kitFor, type Kit } from './tools/kit.js';

/** One step of a kind of run that follows rules of its own, instead of a model's choices. */
export type Conduct = (agent: AgentRun, kit: Kit) => Promise<Outcome>;

/** The one agent loop: read the inbox, decide from the fold, act, until the run parks or ends. */
@Injectable()
export class AgentLoop {
  constructor(private readonly services: AgentServices) {}

  async advance(owned: OwnedRun, research?: Conduct): Promise<void> {
    const agent = await AgentRun.open(owned, this.services);
    const timeLeft = this.services.settings[timeLimitOf(agent)] - agent.progress.activeMs;
    if (timeLeft <= 0) owned.lease.stop('timeout');
    const timer = setTimeout(() => owned.lease.stop('timeout'), Math.max(timeLeft, 0));
    try {
      await this.accountForLostOwner(agent);
      while (!(await this.pass(agent, research)));
    } finally {
      clearTimeout(timer);
    }
  }

  private async accountForLostOwner(agent: AgentRun): Promise<void> {
    if (!agent.owned.interrupted) return;
    const kit = await kitFor(agent);
    if (!kit) return;
    chargeLostQuestions(agent);
    if (this.nextAction(agent).type === 'await files') await awaitFiles(agent);
    if (this.nextAction(agent).type === 'call model') await chargeLostAttempt(agent, kit);
    agent.owned.interrupted = false;
  }

  /** True once the run is out of this worker's hands. */
  private async pass(agent: AgentRun, research?: Conduct): Promise<boolean> {
    const { owned } = agent;
    await owned.readMail((mail) =>
      mail.type === 'child.finished' ? recordChildEnding(agent, mail) : agent.record(mail),
    );

    const action = this.nextAction(agent);
    const { stopped } = owned.lease;
    if (stopped === 'lost') throw new LeaseLost();
    const isForOthers = action.type === 'research' && !research && !stopped;
    if (isForOthers && !owned.interrupted) await owned.becomes('research');
    if (isForOthers || (stopped === 'handover' && action.type !== 'conclude')) {
      return owned.handOver(owned.interrupted ? owned.run.held : shareKeeping(agent));
    }

    const outcome = this.ending(agent) ?? (await this.act(agent, action, research));
    if (!outcome) return false;
    if ('waitingFor' in outcome) return this.park(agent, outcome);

    // New mail refuses an ending so that it can be answered, but cannot mend a failure.
    const ending = await endingOf(agent, outcome);
    if ('waitingFor' in ending) return this.park(agent, ending);
    while (!(await owned.finish(ending))) {
      if (outcome.status === 'COMPLETED') return false;
      await owned.readMail((mail) => mail.type === 'child.finished' || agent.record(mail));
    }
    return true;
  }

  private nextAction({ state }: AgentRun): Action {
    const { WAGGLE_MAX_STEPS: maxSteps, WAGGLE_MAX_REPEATS: maxRepeats } = this.services.settings;
    return nextAction(state, { maxSteps, maxRepeats }, Date.now());
  }

  private ending(agent: AgentRun): Outcome {
    const { owned } = agent;
    if (owned.lease.stopped === 'cancelled') return { status: 'CANCELLED' };
    if (owned.lease.stopped !== 'timeout') return undefined;
    const limit = timeLimitOf(agent);
    const seconds = this.services.settings[limit] / 1000;
    const error = `The run timed out after ${seconds} s of work (${limit}). Retry it to go on.`;
    return { status: 'FAILED', error };
  }

  private act(agent: AgentRun, action: Action, research?: Conduct): Outcome | Promise<Outcome> {
    if (agent.owned.interrupted) return SERVICE_DOWN;
    switch (action.type) {
      case 'await files':
        return awaitFiles(agent);
      case 'back off':
        return { waitingFor: 'RETRY', forMs: action.ms };
      case 'close':
        agent.record({ type: 'run.closing', reason: action.reason });
        return undefined;
      case 'conclude':
        return conclude(agent);
      case 'run calls':
        return withKit(agent, runCalls);
      case 'research':
        return research && withKit(agent, research);
      case 'search first':
        return withKit(agent, searchFirst);
      case 'call model':
        return withKit(agent, callModel);
    }
  }

  private async park(agent: AgentRun, { waitingFor, forMs, keep }: Wait): Promise<boolean> {
    const { owned, progress } = agent;
    // A lost owner's share stays whole until its attempt has been charged.
    const held = owned.interrupted ? undefined : shareKeeping(agent, keep);
    const news = owned.interrupted || waitingFor === progress.waitingFor ? undefined : waitingFor;
    return owned.park({ waitingFor: news, forMs, held });
  }
}

function timeLimitOf({ owned, progress }: AgentRun) {
  const isLong = owned.run.kind !== 'chat' || progress.queued.swarm;
  return isLong ? 'WAGGLE_LONG_RUN_TIMEOUT_MS' : 'WAGGLE_RUN_TIMEOUT_MS';
}

/** Asked for anew at each step, since model, grants and tools can change while a run is under way. */
async function withKit(agent: AgentRun, step: Conduct): Promise<Outcome> {
  const { lease } = agent.owned;
  await agent.refreshModel();
  const kit = await lease.unlessStopped(kitFor(agent));
  if (lease.stopped) return undefined;
  return kit ? step(agent, kit) : SERVICE_DOWN;
}
