import { Injectable } from '@nestjs/common';
import { Database, storable } from '@waggle/platform';
import { bucketRows, bucketValues, type Segment } from '../search/postings.js';
import type { Origin } from './document.js';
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

  async add({ id, epoch }: Claim, segment: Segment): Promise<void> {
    const { passages } = segment;
    await this.database.query(
      `WITH file AS (${FENCE}), stored AS (
         INSERT INTO passages (file_id, workspace_id, start, text, page, heading)
         SELECT file.*, passage.* FROM file,
           json_to_recordset($3) AS passage (start int, text text, page int, heading text))
       INSERT INTO postings (holder_id, workspace_id, segment, bucket, entries)
       SELECT file.*, $4, part.* FROM file, (${bucketRows(5)}) part`,
      [
        id,
        epoch,
        JSON.stringify(passages, (_, value: unknown) =>
          typeof value === 'string' ? storable(value).replace(/\p{Cs}/gu, '\uFFFD') : value,
        ),
        passages[0]?.start,
        ...bucketValues(segment),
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

  /** For each place, the passage that starts there, or null if its file has been deleted. */
  async at(places: { fileId: string; start: number }[]): Promise<((Origin & Passage) | null)[]> {
    if (places.length === 0) return [];
    const rows = await this.database.query<{ passage: (Origin & Passage) | null }>(
      `SELECT (
         SELECT json_strip_nulls(json_build_object('fileId', file_id, 'start', start, 'text', text,
           'title', coalesce(library_name, name), 'page', page, 'heading', heading))
         FROM passages JOIN files ON id = file_id WHERE file_id = asked.id AND start = asked.at
       ) AS passage
       FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY AS asked (id, at, place) ORDER BY place`,
      [places.map(({ fileId }) => fileId), places.map(({ start }) => start)],
    );
    return rows.map(({ passage }) => passage);
  }
}
