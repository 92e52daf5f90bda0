import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { filesOf, type Excerpt, type SourceRef } from '@waggle/contracts';
import { Database, storable, type Sql } from '@waggle/platform';
import { holdFiles } from '../uploads/upload.js';

/** `text` is missing once any of the source's files has been deleted. */
export interface Source extends Omit<Excerpt, 'text'> {
  id: string;
  text?: string;
}

interface Place {
  workspaceId: string;
  conversationId: string;
}

const ID_LENGTH = 16;

/** The same passage is the same source, however often it is read. */
export function sourceOf(excerpt: Excerpt): Source {
  const { title, url, fileId, start, page, heading } = excerpt;
  const text = storable(excerpt.text);
  const fileIds = filesOf(excerpt);
  const content = JSON.stringify([title, text, url, fileIds, page, heading]);
  const id = hash('sha256', content, 'base64url').slice(0, ID_LENGTH);
  return { id, title, text, url, fileId, start, fileIds, page, heading };
}

function storableValues(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? storable(value) : value;
}

/** What tools have read, and the numbers that it is cited by. */
@Injectable()
export class Sources {
  constructor(private readonly database: Database) {}

  /** One whose file has been deleted in the meantime is stored as a tombstone. */
  async store(sql: Sql, place: Place, sources: Source[]): Promise<void> {
    const rows = sources.map((source) => ({ ...source, fileIds: filesOf(source) }));
    await sql.query(
      `WITH held AS (SELECT ARRAY(${holdFiles('$4')}) AS ids)
       INSERT INTO sources
         (workspace_id, conversation_id, id, title, url, file_id, start, file_ids, page, heading, text)
       SELECT $1, $2, id, title, url, "fileId", start, "fileIds", page,
         CASE WHEN "fileIds" <@ ids THEN heading END, CASE WHEN "fileIds" <@ ids THEN text END
       FROM held, json_to_recordset($3) AS source(id text, title text, text text, url text,
         "fileId" uuid, start int, "fileIds" uuid[], page int, heading text)
       ORDER BY id ON CONFLICT DO NOTHING`,
      [
        place.workspaceId,
        place.conversationId,
        JSON.stringify(rows, storableValues),
        filesOf(...sources),
      ],
    );
  }

  /** Leaves tombstones of what was made from a deleted file, in every conversation. */
  async eraseMadeFrom(fileId: string): Promise<void> {
    await this.database.query(
      `UPDATE sources SET text = NULL, heading = NULL
       WHERE file_ids @> ARRAY[$1::uuid] AND file_ids <> '{}' AND text IS NOT NULL`,
      [fileId],
    );
  }

  /** Gives each source the next number of a tree of runs, unless it has one there already. */
  async number(
    sql: Sql,
    tree: { rootId: string; conversationId: string },
    ids: string[],
  ): Promise<SourceRef[]> {
    const distinct = [...new Set(ids)];
    const [row] = await sql.query<{ numbers: number[] }>(
      `INSERT INTO source_numbers AS old (root_id, conversation_id, ids) VALUES ($1, $2, $3)
       ON CONFLICT (root_id) DO UPDATE SET ids = old.ids || ARRAY(
         SELECT id FROM unnest($3::text[]) WITH ORDINALITY AS given(id, place)
         WHERE id <> ALL(old.ids) ORDER BY place)
       RETURNING ARRAY(
         SELECT array_position(ids, id) FROM unnest($3::text[]) WITH ORDINALITY AS given(id, place)
         ORDER BY place) AS numbers`,
      [tree.rootId, tree.conversationId, distinct],
    );
    return distinct.map((id, index) => ({ id, number: row?.numbers[index] ?? 0 }));
  }

  async get(conversationId: string, ids: string[]): Promise<Source[]> {
    if (ids.length === 0) return [];
    const rows = await this.database.query<{ source: Source }>(
      `SELECT json_strip_nulls(json_build_object('id', id, 'title', title, 'text', text, 'url', url,
         'fileId', file_id, 'start', start, 'fileIds', nullif(file_ids, '{}'), 'page', page, 'heading', heading)) AS source
       FROM sources WHERE conversation_id = $1 AND id = ANY($2)`,
      [conversationId, ids],
    );
    return rows.map(({ source }) => source);
  }
}
