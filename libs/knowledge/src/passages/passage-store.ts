import { Injectable } from '@nestjs/common';
import { Database, storable } from '@waggle/platform';
import type { Segment } from '../search/postings.js';
import { MAX_PASSAGE_CHARS, type Passage } from './passages.js';

/** Names one attempt at reading an upload. */
export interface Claim {
  id: string;
  epoch: number;
}

/** Holds off the next claim, but not this one's heartbeat, until the statement is done. */
const FENCE = 'SELECT id, workspace_id FROM files WHERE id = $1 AND epoch = $2 FOR KEY SHARE';

/** The passages of uploads and their index. A write by a claim that is not the latest is void. */
@Injectable()
export class PassageStore {
  constructor(private readonly database: Database) {}

  async add({ id, epoch }: Claim, { passages, buckets, ends, entries }: Segment): Promise<void> {
    await this.database.query(
      `WITH file AS (${FENCE}), stored AS (
         INSERT INTO passages (file_id, workspace_id, start, text, page, heading)
         SELECT file.*, passage.* FROM file,
           json_to_recordset($3) AS passage (start int, text text, page int, heading text))
       INSERT INTO postings (holder_id, workspace_id, segment, bucket, entries)
       SELECT file.*, $4, bucket, substring($5::bytea FROM start + 1 FOR stop - start)
       FROM file, unnest($6::smallint[], $7::int[], $8::int[]) AS part (bucket, start, stop)`,
      [
        id,
        epoch,
        JSON.stringify(passages, (_, value: unknown) =>
          typeof value === 'string' ? storable(value).replace(/\p{Cs}/gu, '\uFFFD') : value,
        ),
        passages[0]?.start,
        entries,
        [...buckets],
        [0, ...ends].slice(0, -1),
        [...ends],
      ],
    );
  }

  async clear({ id, epoch }: Claim): Promise<void> {
    await this.database.query(
      `WITH file AS (${FENCE}),
         cleared AS (DELETE FROM passages WHERE file_id = (SELECT id FROM file))
       DELETE FROM postings WHERE holder_id = (SELECT id FROM file)`,
      [id, epoch],
    );
  }

  /** For a file that has been deleted, which no claim can write to any more. */
  async erase(fileId: string): Promise<void> {
    await this.database.query(
      `WITH cleared AS (DELETE FROM passages WHERE file_id = $1)
       DELETE FROM postings WHERE holder_id = $1`,
      [fileId],
    );
  }

  /** In order, the passages that hold the text from `from` up to `to`, and perhaps some before. */
  async between(fileId: string, from: number, to: number): Promise<Passage[]> {
    const rows = await this.database.query<{ passage: Passage }>(
      `SELECT json_strip_nulls(json_build_object(
         'start', start, 'text', text, 'page', page, 'heading', heading)) AS passage
       FROM passages WHERE file_id = $1 AND start > $2 AND start < $3 ORDER BY start`,
      [fileId, from - MAX_PASSAGE_CHARS, to],
    );
    return rows.map(({ passage }) => passage);
  }

  /** By file, those buckets of its index. */
  async buckets(fileIds: string[], buckets: number[]): Promise<Map<string, Buffer[]>> {
    if (fileIds.length === 0) return new Map();
    const rows = await this.database.query<{ id: string; entries: Buffer }>(
      `SELECT holder_id AS id, string_agg(entries, '') AS entries FROM postings
       WHERE holder_id = ANY($1::uuid[]) AND bucket = ANY($2::smallint[]) GROUP BY holder_id`,
      [fileIds, buckets],
    );
    return new Map(rows.map(({ id, entries }) => [id, [entries]]));
  }
}
