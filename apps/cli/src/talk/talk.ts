import { randomUUID } from 'node:crypto';
import { access, constants } from 'node:fs/promises';
import { notFound, OFFLINE_NOTICE, WaggleError } from '@waggle/contracts';
import { withSession, type Session, type SessionOptions } from '../api/session.js';
import {
  ConversationDocument,
  ModelDocument,
  RecentConversationsDocument,
  RunPlaceDocument,
  SendMessageDocument,
  type ConversationQuery,
  type SendMessageInput,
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
    Pick<SendMessageInput, 'mode' | 'search' | 'swarm' | 'maxTokens'> {
  agent?: string;
  file?: string[];
  /** The id of a conversation or of one of its runs, or true for the latest. */
  continue?: string | true;
}

/** One person's side of a conversation. */
export class Talk {
  conversationId: string | undefined;
  /** Until one is picked, the conversation keeps its own. */
  private agent: Agent | undefined;
  /** They go with the next message. */
  private fileIds: string[] = [];

  constructor(
    public session: Session,
    readonly options: TalkOptions,
  ) {}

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
    return this.conversationId ? (await this.load(this.conversationId)).turns.items : [];
  }

  say(text: string, onStored?: () => void): Promise<Followed> {
    const start = async () => {
      const runId = await this.send(text);
      onStored?.();
      return runId;
    };
    return followRun(this.session.api, start, this.options);
  }

  private async send(text: string): Promise<string> {
    // A message would queue behind that turn, with nothing on screen to say why.
    const waiting = (await this.turns()).find((turn) => turn.pendingApprovals.length > 0);
    if (waiting) {
      const message = `Run ${waiting.id} of this conversation waits for a decision. Give that first, with "waggle approvals", or /retry in a chat.`;
      throw new WaggleError('CONFLICT', message);
    }

    const { api, workspaceId } = this.session;
    const { mode, search, swarm, maxTokens } = this.options;
    const { conversationId, fileIds } = this;
    const message = { workspaceId, conversationId, text, fileIds, idempotencyKey: randomUUID() };
    const input = { ...message, mode, search, swarm, maxTokens, profileId: this.agent?.profileId };
    const { sendMessage: run } = await api.request(SendMessageDocument, { input });
    this.conversationId = run.conversationId;
    this.fileIds = [];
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
