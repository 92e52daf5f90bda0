import { randomUUID } from 'node:crypto';
import { access, constants } from 'node:fs/promises';
import { hasEnded, notFound, OFFLINE_NOTICE, WaggleError } from '@waggle/contracts';
import { withSession, type Session, type SessionOptions } from '../api/session.js';
import {
  ConversationDocument,
  ModelDocument,
  RecentConversationsDocument,
  RunPlaceDocument,
  SendMessageDocument,
  type ConversationQuery,
  type RunMode,
  type SendMessageInput,
  type SwarmMode,
} from '../generated/graphql.js';
import { progress } from '../output.js';
import { followRun, type Followed, type FollowOptions } from '../runs/follow.js';
import { withFile } from '../terminal/local-files.js';
import { oneLine } from '../terminal/text.js';
import { findAgent, type Agent } from './agents.js';
import { attach } from './attachments.js';

type Conversation = ConversationQuery['conversation'];
type Turn = Conversation['turns']['items'][number];

export interface TalkOptions
  extends
    SessionOptions,
    FollowOptions,
    Pick<SendMessageInput, 'mode' | 'reviewPlan' | 'search' | 'swarm' | 'maxTokens'> {
  agent?: string;
  file?: string[];
  /** The id of a conversation or of one of its runs, or true for the latest. */
  continue?: string | true;
}

/** One person's side of a conversation. */
export class Talk {
  conversationId: string | undefined;
  /** Goes with the next message. After that the server has the mode, and others may change it. */
  swarm: SwarmMode | null | undefined;
  /** Until one is picked, the conversation keeps its own. */
  private agent: Agent | undefined;
  /** They go with the next message. */
  private fileIds: string[] = [];

  constructor(
    public session: Session,
    readonly options: TalkOptions,
  ) {
    this.swarm = options.swarm;
  }

  async attach(path: string): Promise<void> {
    this.fileIds.push(await attach(this.session, path));
  }

  async pick(name: string): Promise<Agent> {
    this.agent = await findAgent(this.session, name);
    return this.agent;
  }

  /** Of the agent that the next message goes to. Null is the built-in one. */
  async profileId(): Promise<string | null> {
    if (this.agent) return this.agent.profileId;
    return this.conversationId ? (await this.load(this.conversationId)).profileId : null;
  }

  startAfresh(): void {
    this.conversationId = undefined;
    this.swarm = this.options.swarm;
    this.fileIds = [];
  }

  async resume(id: string | true): Promise<void> {
    const conversation = await this.find(id === true ? await this.latestId() : id);
    this.conversationId = conversation.id;
    this.session = { ...this.session, workspaceId: conversation.workspaceId };
    progress(`Continuing "${oneLine(conversation.title)}"`);
  }

  /** Newest first. */
  async turns(): Promise<Turn[]> {
    return (await this.conversation())?.turns.items ?? [];
  }

  async conversation(): Promise<Conversation | undefined> {
    return this.conversationId ? this.load(this.conversationId) : undefined;
  }

  say(text: string, onStored?: () => void, mode?: RunMode): Promise<Followed> {
    const start = async () => {
      const runId = await this.send(text, mode ?? this.options.mode);
      onStored?.();
      return runId;
    };
    return followRun(this.session.api, start, this.options);
  }

  private async send(text: string, chosen?: RunMode | null): Promise<string> {
    const { turns, latest } = (await this.conversation()) ?? {};
    const { id: latestId, research } = latest?.items[0] ?? {};
    // A message would queue behind that turn, with nothing on screen to say why.
    const waiting = turns?.items.find(
      ({ status, pendingApprovals }) => !hasEnded(status) && pendingApprovals.length > 0,
    );
    if (waiting) {
      const message = `Run ${waiting.id} of this conversation waits for a decision. Give that first, with "waggle approvals", or /retry in a chat.`;
      throw new WaggleError('CONFLICT', message);
    }
    if (research?.review) {
      const message = `The plan of run ${latestId} waits for review. Use "waggle runs start" or "waggle runs cancel" first, or /retry in a chat.`;
      throw new WaggleError('CONFLICT', message);
    }

    const { api, workspaceId } = this.session;
    const { reviewPlan, search, maxTokens } = this.options;
    const mode = chosen ?? (research?.phase === 'ASKED_BACK' ? 'RESEARCH' : undefined);
    const { conversationId, fileIds, swarm } = this;
    const message = { workspaceId, conversationId, text, fileIds, idempotencyKey: randomUUID() };
    const input = {
      ...message,
      mode,
      reviewPlan,
      search,
      swarm,
      maxTokens,
      profileId: this.agent?.profileId,
    };
    const { sendMessage: run } = await api.request(SendMessageDocument, { input });
    this.conversationId = run.conversationId;
    this.fileIds = [];
    this.swarm = undefined;
    return run.id;
  }

  private async load(id: string): Promise<Conversation> {
    return (await this.session.api.request(ConversationDocument, { id })).conversation;
  }

  private async find(id: string): Promise<Conversation> {
    const conversationId = await this.session.api.request(RunPlaceDocument, { id }).then(
      ({ run }) => run.conversationId,
      (error: unknown) => {
        if (error instanceof WaggleError && error.code === 'NOT_FOUND') return id;
        throw error;
      },
    );
    return this.load(conversationId);
  }

  private async latestId(): Promise<string> {
    const { api, workspaceId } = this.session;
    const { conversations } = await api.request(RecentConversationsDocument, { workspaceId });
    const latest = conversations.items.find(({ imported }) => !imported);
    if (!latest) throw notFound('conversation to continue');
    return latest.id;
  }
}

/** Connects, says if the model is the offline one, and takes up its options. */
export async function withTalk(options: TalkOptions, work: (talk: Talk) => Promise<void>) {
  const paths = options.file ?? [];
  // A mistyped path should not have to wait for an instance to start.
  for (const path of paths) await withFile('read', path, () => access(path, constants.R_OK));

  await withSession(options, async (session) => {
    const { model } = await session.api.request(ModelDocument, {});
    if (model?.offline) progress(OFFLINE_NOTICE);
    if (!model) progress('No router is running. Messages are kept, and answered once one starts.');

    const talk = new Talk(session, options);
    if (options.continue !== undefined) await talk.resume(options.continue);
    if (options.agent !== undefined) await talk.pick(options.agent);
    for (const path of paths) await talk.attach(path);
    await work(talk);
  });
}
