import { Injectable } from '@nestjs/common';
import { Changes, type Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { Database, newId } from '@waggle/platform';
import { Conversations, type Conversation } from '@waggle/runs';

/** Who may read a conversation, beside its owner. */
export interface Readers {
  workspace: boolean;
  personIds: string[];
}

const REACHES = 'workspace_id = $1 AND (person_id = $2 OR person_id IS NULL) AND owner_id <> $2';

/** A conversation is private to its owner until it is shared. A share lets others only read it. */
@Injectable()
export class Shares {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly conversations: Conversations,
  ) {}

  /** Replaces the readers. The caller must be the owner. */
  set(
    caller: Caller,
    conversation: Conversation,
    { workspace, personIds }: Readers,
  ): Promise<void> {
    const { id: conversationId, workspaceId, ownerId } = conversation;
    const people = [...new Set(personIds)].filter((id) => id !== ownerId);
    // Whoever has become a viewer can still take a share back.
    const needed = workspace || people.length > 0 ? 'MEMBER' : 'VIEWER';
    return this.changes.inWorkspace(caller, workspaceId, needed, async (change) => {
      if (people.some((id) => !change.policy.members.has(id))) throw notFound('member');
      await change.prisma.share.deleteMany({ where: { conversationId } });
      const readers = workspace ? [null, ...people] : people;
      await change.prisma.share.createMany({
        data: readers.map((personId) => ({
          id: newId(),
          workspaceId,
          conversationId,
          ownerId,
          personId,
        })),
      });
      // Not its title, which is the opening of a private message.
      const details = { workspace, personIds: people };
      change.audit({ action: 'share.set', subject: conversationId, conversationId, details });
    });
  }

  async readersOf(conversationId: string): Promise<Readers> {
    const shares = await this.database.prisma.share.findMany({ where: { conversationId } });
    return {
      workspace: shares.some(({ personId }) => personId === null),
      personIds: shares.flatMap(({ personId }) => personId ?? []),
    };
  }

  /** Whether others have shared any of these with a member of the workspace. */
  async reachAny(caller: Caller, workspaceId: string, conversationIds: string[]): Promise<boolean> {
    return (await this.sharedAmong(caller, workspaceId, conversationIds)).length > 0;
  }

  /** Those that a member of the workspace owns or may read. */
  async visibleAmong(caller: Caller, workspaceId: string, ids: string[]): Promise<Set<string>> {
    const conversations = await this.conversations.among(workspaceId, ids);
    const own = conversations.filter(({ ownerId }) => ownerId === caller.id).map(({ id }) => id);
    return new Set([...own, ...(await this.sharedAmong(caller, workspaceId, ids))]);
  }

  /** The ids of others' conversations that a member may read, newest first. */
  async sharedWith(
    caller: Caller,
    workspaceId: string,
    page?: { beforeId: string; limit: number },
  ): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT DISTINCT conversation_id AS id FROM shares
       WHERE ${REACHES} AND ($3::uuid IS NULL OR conversation_id < $3) ORDER BY id DESC LIMIT $4`,
      [workspaceId, caller.id, page?.beforeId, page?.limit],
    );
    return rows.map(({ id }) => id);
  }

  private async sharedAmong(caller: Caller, workspaceId: string, ids: string[]): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT conversation_id AS id FROM shares WHERE ${REACHES} AND conversation_id = ANY($3)`,
      [workspaceId, caller.id, ids],
    );
    return rows.map(({ id }) => id);
  }
}
