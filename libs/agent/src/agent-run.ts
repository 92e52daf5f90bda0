import { Injectable } from '@nestjs/common';
import { Audit, Policies, Profiles } from '@waggle/access';
import { chosenModel, type EndStatus, type RunEvent, type WaitReason } from '@waggle/contracts';
import { Attachments, FileProfiles, MemoryDigests, Sources } from '@waggle/knowledge';
import { minus, most, NOTHING, type Amount } from '@waggle/ledger';
import { Models, type Model } from '@waggle/models';
import { Settings } from '@waggle/platform';
import { Agents, Approvals, Effects, Journal, LiveText, Parts, type OwnedRun } from '@waggle/runs';
import PQueue from 'p-queue';
import { Assembler } from './context/assembler.js';
import { apply, fold } from './state/fold.js';
import type { AgentState, Progress } from './state/state.js';
import { RemoteTools } from './tools/remote-tools.js';

@Injectable()
export class AgentServices {
  constructor(
    readonly settings: Settings,
    readonly models: Models,
    readonly tools: RemoteTools,
    readonly approvals: Approvals,
    readonly effects: Effects,
    readonly journal: Journal,
    readonly liveText: LiveText,
    readonly parts: Parts,
    readonly sources: Sources,
    readonly attachments: Attachments,
    readonly fileProfiles: FileProfiles,
    readonly policies: Policies,
    readonly profiles: Profiles,
    readonly audit: Audit,
    readonly memory: MemoryDigests,
    readonly agents: Agents,
  ) {}
}

export interface Wait {
  waitingFor: WaitReason;
  /** Without it, only someone else can wake the run. */
  forMs?: number;
  /** What the run keeps of the budget meanwhile, for its own next calls. */
  keep?: Amount;
}

export interface End {
  status: EndStatus;
  error?: string;
}

/** How an action ends. Nothing means that the loop goes on. */
export type Outcome = Wait | End | undefined;

/** How soon to try again when another service does not answer. */
export const SERVICE_DOWN: Wait = { waitingFor: 'RETRY', forMs: 500 };

function modelFor({ fallback, queued }: Progress, { models }: AgentServices): Promise<Model> {
  return models.get(fallback ?? chosenModel(queued));
}

/** An owned run with its fold, which `record` keeps in step with the journal. */
export class AgentRun {
  readonly assembler: Assembler;
  /** True while the last step's calls cannot have been started by anyone. */
  callsAreNew = false;
  /** Lets one question at a time reserve its share of the budget. */
  readonly reserving = new PQueue({ concurrency: 1 });
  readonly delegating = new PQueue({ concurrency: 1 });

  static async open(owned: OwnedRun, services: AgentServices): Promise<AgentRun> {
    const state = fold(owned.turns);
    return new AgentRun(owned, services, state, await modelFor(state.progress, services));
  }

  private constructor(
    readonly owned: OwnedRun,
    readonly services: AgentServices,
    readonly state: AgentState,
    public model: Model,
  ) {
    this.assembler = new Assembler(this.state, (ids) =>
      services.sources.get(owned.run.conversationId, ids),
    );
  }

  get progress(): Progress {
    return this.state.progress;
  }

  /** What is left of the run's share of the budget. */
  get available(): Amount {
    return most(minus(this.owned.run.held, this.progress.spent), NOTHING);
  }

  /** Before each step: the run may have switched, or an admin have changed the model. */
  async refreshModel(): Promise<void> {
    this.model = await modelFor(this.progress, this.services);
  }

  readonly record = (event: RunEvent): void => {
    apply(this.state, event);
    const asked = event.type === 'question.answered' && this.progress.questions.get(event.key);
    const { id, name } = asked ? asked.asked.model : this.model.info;
    const usage = 'charge' in event ? { ...event.charge, model: id ?? name } : undefined;
    this.owned.add(event, usage);
  };
}
