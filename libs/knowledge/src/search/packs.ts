import { setImmediate as letOthersRun } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Database, newId } from '@waggle/platform';
import {
  bucketRows,
  bucketValues,
  countAt,
  lengthAt,
  placeAt,
  placeIn,
  POSTING_BYTES,
  readEntries,
  slotOf,
  startOf,
  toBuckets,
  type Buckets,
  type Lists,
} from './postings.js';

/** As the index `files_loose` has it. So few passages cannot start past what a pack can name. */
const LOOSE = "pack_id IS NULL AND status = 'ready' AND passage_count BETWEEN 1 AND 255";
/** A workspace's loose files are packed once there are this many. */
const WORTH_PACKING = 32;
/** A pack takes in loose files until it has this many passages, and so ends up with at most about twice that. */
const FULL_PASSAGES = 2000;

/** These loose files, and those of this pack. */
const MEMBERS = `SELECT id, coalesce(pack_id, id) AS "holderId", pack_slot AS slot FROM files
  WHERE id = ANY($1::uuid[] || ARRAY(SELECT id FROM files WHERE pack_id = $2))
    AND (pack_id IS NULL OR pack_id = $2) ORDER BY id`;

interface Member {
  id: string;
  holderId: string;
  slot: number;
}

/** Adds one holder's postings to `lists`, each at the slot that `moved` gives for its old one. */
function addPostings(lists: Lists, entries: Buffer, moved: Map<number, number>): void {
  readEntries(entries, (term, from, to) => {
    const list = lists.get(term) ?? [];
    for (let at = from; at < to; at += POSTING_BYTES) {
      const old = placeAt(entries, at);
      const slot = moved.get(slotOf(old));
      if (slot === undefined) continue;
      if (list.length === 0) lists.set(term, list);
      list.push(placeIn(slot, startOf(old)), countAt(entries, at), lengthAt(entries, at));
    }
  });
}

/**
 * Merges the indexes of a workspace's small files, so that a search reads as few rows for
 * thousands of them as for a few large ones. Who may see a file has no bearing on its pack.
 */
@Injectable()
export class Packs {
  constructor(private readonly database: Database) {}

  /** False if there was nothing to do. */
  async packSome(): Promise<boolean> {
    const crowded = await this.database.query<{ id: string }>(
      `SELECT workspace_id AS id FROM files WHERE ${LOOSE} GROUP BY 1 HAVING count(*) >= ${WORTH_PACKING}`,
    );
    for (const { id } of crowded) await this.packLoose(id);
    return crowded.length > 0;
  }

  /** Drops from a pack what is left there of deleted files. Safe to repeat. */
  async rewrite(workspaceId: string, packId: string): Promise<void> {
    while (!(await this.merge(workspaceId, [], packId)));
  }

  private async packLoose(workspaceId: string): Promise<void> {
    const loose = await this.database.query<{ id: string }>(
      `SELECT id FROM (
         SELECT id, sum(passage_count) OVER (ORDER BY id) - passage_count AS before FROM files
         WHERE workspace_id = $1 AND ${LOOSE}
       ) loose WHERE before < ${FULL_PASSAGES}`,
      [workspaceId],
    );
    if (loose.length === 0) return;
    const [unfilled] = await this.database.query<{ id: string }>(
      `SELECT pack_id AS id FROM files WHERE workspace_id = $1 AND pack_id IS NOT NULL GROUP BY 1
       HAVING sum(passage_count) < ${FULL_PASSAGES} ORDER BY sum(passage_count) LIMIT 1`,
      [workspaceId],
    );
    const fileIds = loose.map(({ id }) => id);
    await this.merge(workspaceId, fileIds, unfilled?.id ?? newId());
  }

  /**
   * Replaces loose files' indexes and a pack by one pack, which keeps its id. It is built under no
   * lock, so this gives false and changes nothing if its files were moved or deleted meanwhile.
   */
  private async merge(workspaceId: string, fileIds: string[], packId: string): Promise<boolean> {
    const members = await this.database.query<Member>(MEMBERS, [fileIds, packId]);
    const buckets = await this.build(members);
    return this.database.transaction(async (sql) => {
      await sql.query("SELECT pg_advisory_xact_lock(hashtext('packs ' || $1))", [workspaceId]);
      const locked = await sql.query<Member>(`${MEMBERS} FOR NO KEY UPDATE`, [fileIds, packId]);
      if (!isDeepStrictEqual(locked, members)) return false;

      const ids = members.map(({ id }) => id);
      await sql.query('DELETE FROM postings WHERE holder_id = ANY($1::uuid[])', [[packId, ...ids]]);
      await sql.query(
        `WITH placed AS (
           UPDATE files SET pack_id = $1, pack_slot = member.place - 1
           FROM unnest($3::uuid[]) WITH ORDINALITY AS member (id, place) WHERE files.id = member.id)
         INSERT INTO postings (holder_id, workspace_id, segment, bucket, entries)
         SELECT $1, $2, 0, * FROM (${bucketRows(4)}) part`,
        [packId, workspaceId, ids, ...bucketValues(buckets)],
      );
      return true;
    });
  }

  /** Each member's slot is its place in the list. */
  private async build(members: Member[]): Promise<Buckets> {
    const moves = new Map<string, Map<number, number>>();
    members.forEach(({ holderId, slot }, next) => {
      moves.set(holderId, (moves.get(holderId) ?? new Map<number, number>()).set(slot, next));
    });
    const holders = await this.database.query<{ id: string; entries: Buffer }>(
      `SELECT holder_id AS id, string_agg(entries, '') AS entries FROM postings
       WHERE holder_id = ANY($1::uuid[]) GROUP BY 1`,
      [[...moves.keys()]],
    );
    const lists: Lists = new Map();
    for (const { id, entries } of holders) {
      addPostings(lists, entries, moves.get(id) ?? new Map<number, number>());
      await letOthersRun();
    }
    return toBuckets(lists);
  }
}
