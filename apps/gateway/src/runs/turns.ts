import { Injectable } from '@nestjs/common';
import { Forbidden, Policies, roleIn, type Caller } from '@waggle/access';
import {
  isUnderWay,
  narrowed,
  notFound,
  ROOT_AGENT,
  WaggleError,
  WEB_RULES,
  type EventOf,
  type Swarm,
  type SwarmMode,
  type Warrant,
} from '@waggle/contracts';
import { Attachments } from '@waggle/knowledge';
import { MICRO, type Amount } from '@waggle/ledger';
import { newId, Settings, storable } from '@waggle/platform';
import {
  Agents,
  Runs,
  titleFor,
  Transactions,
  type Conversation,
  type NewRun,
  type Run,
  type RunChanges,
} from '@waggle/runs';
import { RunAccess } from './run-access.js';
import { RunDetails } from './run-details.js';
import type { SendMessageInput } from './run.types.js';

const MAX_KEY_CHARS = 200;
const UNIQUE_VIOLATION = '23505';

type Asking = Omit<EventOf<'run.queued'>, 'type' | 'agent'>;
type Place = Pick<NewRun, 'workspaceId' | 'personId' | 'conversationId'>;

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

export function checkWritable({ imported }: Conversation): void {
  if (imported) throw new WaggleError('CONFLICT', 'An imported conversation can only be read.');
}

/** Starts root runs. */
@Injectable()
export class Turns {
  constructor(
    private readonly access: RunAccess,
    private readonly details: RunDetails,
    private readonly runs: Runs,
    private readonly agents: Agents,
    private readonly transactions: Transactions,
    private readonly attachments: Attachments,
    private readonly policies: Policies,
    private readonly settings: Settings,
  ) {}

  async send(caller: Caller, input: SendMessageInput): Promise<Run> {
    const { workspaceId, text, idempotencyKey: key } = input;
    roleIn(caller, workspaceId, 'MEMBER');
    this.checkText(text);
    checkOptions(input);

    const conversation = input.conversationId
      ? await this.access.conversation(caller, input.conversationId, 'act')
      : undefined;
    if (conversation && conversation.workspaceId !== workspaceId) throw notFound('conversation');
    if (conversation) checkWritable(conversation);
    const profileId = input.profileId === undefined ? conversation?.profileId : input.profileId;
    const warrant = await this.warrantFor(caller, workspaceId, profileId);

    const idempotencyKey = key ? `send ${storable(key)}` : undefined;
    const swarm = input.swarm ?? conversation?.swarm;
    if (conversation && swarm && swarm !== conversation.swarm) {
      const first =
        idempotencyKey && (await this.runs.withKey(workspaceId, caller.id, idempotencyKey));
      if (first) return first;
      await this.agents.setMode(conversation.id, swarm);
    }

    const place = { workspaceId, personId: caller.id, conversationId: conversation?.id ?? newId() };
    const fileIds = input.fileIds ?? [];
    const store = async (changes: RunChanges) => {
      const files = await this.attachments.attach(changes.sql, { ...place, fileIds });
      const asking: Asking = {
        text,
        warrant: input.search === 'OFF' ? narrowed(warrant, { without: WEB_RULES }) : warrant,
        searchFirst: input.search === 'FORCE' || undefined,
        files: files.length > 0 ? files : undefined,
        mode: input.mode === 'CHAT' || input.mode === 'RESEARCH' ? input.mode : undefined,
        reviewPlan: input.reviewPlan || undefined,
        swarm: this.swarmOf(swarm),
      };
      const run = this.newTurn(place, asking, this.cap(input.maxTokens));
      return changes.open({ ...run, title: titleFor(text), idempotencyKey });
    };
    return this.once(place, idempotencyKey, () =>
      fileIds.length > 0 ? this.transactions.run(store) : this.transactions.single(store),
    );
  }

  /** A retry is a turn without a message: its model sees the steps so far, and goes on. */
  async retry(caller: Caller, id: string): Promise<Run> {
    const run = await this.access.run(caller, id, 'act');
    const conversation = await this.access.conversation(caller, run.conversationId);
    checkWritable(conversation);
    if (run.parentId || (run.status !== 'FAILED' && run.status !== 'CANCELLED')) {
      throw new WaggleError(
        'CONFLICT',
        'Only a root run that failed or was stopped can be retried.',
      );
    }

    const idempotencyKey = `retry ${run.id}`;
    const earlier = await this.runs.withKey(run.workspaceId, run.personId, idempotencyKey);
    if (earlier) return earlier;
    if (run.turn !== conversation.turns) {
      throw new WaggleError('CONFLICT', 'The conversation has moved on. Fork the run instead.');
    }
    const { queued, research } = await this.details.summary(run);
    const { model, reviewPlan, warrant: before } = queued ?? {};
    const resumed = research && isUnderWay(research) ? 'RESEARCH' : undefined;
    const mode = research ? resumed : queued?.mode;
    const warrant = await this.warrantFor(caller, run.workspaceId, conversation.profileId, before);
    const retry = this.newTurn(
      run,
      { mode, model, reviewPlan, warrant, swarm: this.swarmOf(conversation.swarm) },
      this.cap(run.cap.tokens || undefined),
    );
    return this.once(run, idempotencyKey, () =>
      this.transactions.single((changes) => changes.open({ ...retry, idempotencyKey })),
    );
  }

  /**
   * For the latest version of the profile, or without one for the built-in agent. What was
   * switched off in the run `before` stays off.
   */
  async warrantFor(
    caller: Caller,
    workspaceId: string,
    profileId?: string | null,
    before?: Warrant,
  ): Promise<Warrant> {
    roleIn(caller, workspaceId, 'MEMBER');
    const policy = await this.policies.of(workspaceId);
    const { warrant } = policy.agent(profileId);
    const { refusal } = policy.authority(caller.id, warrant.grants);
    const without = before?.grants.flatMap((grant) => grant.without ?? []) ?? [];
    if (!refusal) return without.length > 0 ? narrowed(warrant, { without }) : warrant;
    const usable = policy.agentsFor(caller.id).map(({ name }) => name);
    const others = usable.length > 0 ? ` You can use: ${usable.slice(0, 20).join(', ')}.` : '';
    throw new Forbidden(workspaceId, refusal + others);
  }

  newTurn(
    { workspaceId, personId, conversationId }: Place,
    asking: Asking,
    cap = this.cap(),
  ): NewRun {
    const queued = { type: 'run.queued', agent: ROOT_AGENT, ...asking } as const;
    const kind = asking.mode === 'RESEARCH' ? 'research' : 'chat';
    return { workspaceId, personId, conversationId, kind, cap, queued };
  }

  swarmOf(mode: SwarmMode = 'OFF'): Swarm | undefined {
    return mode === 'OFF' ? undefined : { mode, slots: this.settings.WAGGLE_MESH_SLOTS };
  }

  checkText(text: string): void {
    const limit = this.settings.WAGGLE_MAX_MESSAGE_CHARS;
    if (!/[^\s\p{Cf}\p{Cc}]/u.test(text)) refuse('The message is empty. Write what you want done.');
    if (text.length > limit) {
      refuse(
        `The message has ${text.length} characters, and the limit is ${limit}. Attach long text as a file.`,
      );
    }
  }

  private cap(maxTokens?: number | null): Amount {
    const { WAGGLE_RUN_MAX_TOKENS: tokens, WAGGLE_RUN_MAX_COST: cost } = this.settings;
    return {
      tokens: Math.min(maxTokens ?? tokens, tokens),
      cost: Math.min(Math.round(cost * MICRO), Number.MAX_SAFE_INTEGER),
    };
  }

  private async once(
    place: Place,
    key: string | undefined,
    store: () => Promise<Run>,
  ): Promise<Run> {
    try {
      return await store();
    } catch (error) {
      const isRepeat =
        key && error instanceof Error && 'code' in error && error.code === UNIQUE_VIOLATION;
      const first = isRepeat && (await this.runs.withKey(place.workspaceId, place.personId, key));
      if (!first) throw error;
      return first;
    }
  }
}

function checkOptions({ mode, maxTokens, idempotencyKey }: SendMessageInput): void {
  if (mode === 'PLAN') refuse('This version has no mode PLAN. Use AUTO.');
  if ((maxTokens ?? 1) < 1) refuse('maxTokens must be at least 1.');
  if ((idempotencyKey ?? '').length > MAX_KEY_CHARS) {
    refuse(`idempotencyKey can have up to ${MAX_KEY_CHARS} characters.`);
  }
}
