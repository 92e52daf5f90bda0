import { Injectable } from '@nestjs/common';
import { notFound, type SwarmMode } from '@waggle/contracts';
import { Database, isId } from '@waggle/platform';

export interface Conversation {
  id: string;
  workspaceId: string;
  ownerId: string;
  title: string;
  imported: boolean;
  profileId: string | null;
  swarm: SwarmMode;
  turns: number;
  updatedAt: Date;
}

const SELECT = `
  SELECT id, workspace_id AS "workspaceId", owner_id AS "ownerId", title, imported, swarm, turns,
    profile_id AS "profileId", updated_at AS "updatedAt"
  FROM conversations`;

const TITLE_LENGTH = 80;

/** The opening of its first message, on one line. */
export function titleFor(message: string): string {
  const opening = message.trimStart().slice(0, TITLE_LENGTH * 4);
  const characters = [...opening.replace(/\s+/g, ' ').trim()];
  const title = characters.slice(0, TITLE_LENGTH).join('');
  return characters.length > TITLE_LENGTH ? `${title.trimEnd()}…` : title;
}

@Injectable()
export class Conversations {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<Conversation> {
    const [conversation] = isId(id)
      ? await this.database.query<Conversation>(`${SELECT} WHERE id = $1`, [id])
      : [];
    if (!conversation) throw notFound('conversation');
    return conversation;
  }

  /** Those of them that are in this workspace, newest first. */
  among(workspaceId: string, ids: string[]): Promise<Conversation[]> {
    return this.database.query<Conversation>(
      `${SELECT} WHERE id = ANY($2) AND workspace_id = $1 ORDER BY id DESC`,
      [workspaceId, ids],
    );
  }

  /** Most recently used first. */
  ownedBy(
    workspaceId: string,
    ownerId: string,
    before: Pick<Conversation, 'updatedAt' | 'id'>,
    limit: number,
  ): Promise<Conversation[]> {
    return this.database.query<Conversation>(
      `${SELECT} WHERE workspace_id = $1 AND owner_id = $2 AND (updated_at, id) < ($3, $4)
       ORDER BY updated_at DESC, id DESC LIMIT $5`,
      [workspaceId, ownerId, before.updatedAt, before.id, limit],
    );
  }

  async lastSeqs(ids: string[]): Promise<Map<string, number>> {
    const rows = await this.database.query<{ id: string; seq: number }>(
      'SELECT id, last_seq AS seq FROM conversations WHERE id = ANY($1)',
      [ids],
    );
    return new Map(rows.map(({ id, seq }) => [id, seq]));
  }
}
