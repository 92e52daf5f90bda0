import { Injectable } from '@nestjs/common';
import { least, NOTHING, plus, reservation, type Amount } from '@waggle/ledger';
import { LeaseLost, type OwnedRun } from '@waggle/runs';
import { AgentRun, AgentServices, SERVICE_DOWN, type Outcome, type Wait } from './agent-run.js';
import { chargeLostQuestions } from './questions/consult.js';
import { nextAction, type Action } from './state/next-action.js';
import { awaitFiles } from './steps/await-files.js';
import { callModel, chargeLostAttempt } from './steps/call-model.js';
import { conclude, endingOf } from './steps/conclude.js';
import { CLOSING_TOKENS } from './steps/reserve-call.js';
import { runCalls } from './steps/run-calls.js';
import { searchFirst } from './steps/search-first.js';
import { kitFor, type Kit } from './tools/kit.js';
import { recordChildEnding } from './tools/run-tasks.js';

/** The part of the cap that a run keeps, while its tasks work, for reading their results. */
const RESULTS_SHARE = 0.05;

/** The one agent loop: read the inbox, decide from the fold, act, until the run parks or ends. */
@Injectable()
export class AgentLoop {
  constructor(private readonly services: AgentServices) {}

  async advance(owned: OwnedRun): Promise<void> {
    const agent = await AgentRun.open(owned, this.services);
    const timeLeft = this.services.settings.WAGGLE_RUN_TIMEOUT_MS - agent.progress.activeMs;
    if (timeLeft <= 0) owned.lease.stop('timeout');
    const timer = setTimeout(() => owned.lease.stop('timeout'), Math.max(timeLeft, 0));
    try {
      await this.accountForLostOwner(agent);
      while (!(await this.pass(agent)));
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
  private async pass(agent: AgentRun): Promise<boolean> {
    const { owned } = agent;
    await owned.readMail((mail) =>
      mail.type === 'child.finished' ? recordChildEnding(agent, mail) : agent.record(mail),
    );

    const action = this.nextAction(agent);
    const { stopped } = owned.lease;
    if (stopped === 'lost') throw new LeaseLost();
    if (stopped === 'handover' && action.type !== 'conclude') {
      return owned.handOver(owned.interrupted ? owned.run.held : agent.progress.spent);
    }

    const outcome = this.ending(agent) ?? (await this.act(agent, action));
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

  private ending({ owned }: AgentRun): Outcome {
    if (owned.lease.stopped === 'cancelled') return { status: 'CANCELLED' };
    if (owned.lease.stopped !== 'timeout') return undefined;
    const seconds = this.services.settings.WAGGLE_RUN_TIMEOUT_MS / 1000;
    const error = `The run timed out after ${seconds} s of work (WAGGLE_RUN_TIMEOUT_MS). Retry it to go on.`;
    return { status: 'FAILED', error };
  }

  private act(agent: AgentRun, action: Action): Outcome | Promise<Outcome> {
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
      case 'search first':
        return withKit(agent, searchFirst);
      case 'call model':
        return withKit(agent, callModel);
    }
  }

  private async park(agent: AgentRun, { waitingFor, forMs }: Wait): Promise<boolean> {
    const { owned, progress } = agent;
    // A lost owner's share stays whole until its attempt has been charged.
    const held = owned.interrupted ? undefined : plus(progress.spent, keptWhileParked(agent));
    const news = owned.interrupted || waitingFor === progress.waitingFor ? undefined : waitingFor;
    return owned.park({ waitingFor: news, forMs, held });
  }
}

/** Asked for anew at each step, since model, grants and tools can change while a run is under way. */
async function withKit(
  agent: AgentRun,
  step: (agent: AgentRun, kit: Kit) => Promise<Outcome>,
): Promise<Outcome> {
  const { lease } = agent.owned;
  await agent.refreshModel();
  const kit = await lease.unlessStopped(kitFor(agent));
  if (lease.stopped) return undefined;
  return kit ? step(agent, kit) : SERVICE_DOWN;
}

/** Tasks must not spend what their planner needs for its closing answer. */
function keptWhileParked({ owned, progress, model, available }: AgentRun): Amount {
  const { lastStep } = progress;
  if (!lastStep?.calls.some(({ tasks, result }) => tasks && !result)) return NOTHING;
  const { inputTokens = 0, outputTokens = 0 } = lastStep.reply.charge ?? {};
  const input = inputTokens + outputTokens + Math.floor(owned.run.cap.tokens * RESULTS_SHARE);
  return least(available, reservation(input, CLOSING_TOKENS, model.info.price));
}
