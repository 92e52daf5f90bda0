import type { Sql } from '@waggle/platform';
import type { Searched } from './rank.js';

/** The uploads that a search covers, beside the serving versions of the library. */
export interface Reach {
  workspaceId: string;
  /** The files of these conversations. */
  conversationIds?: string[];
  /** This person's uploads outside the library, and the files of their forks. */
  personId?: string;
}

/** A file's own index, or a pack with the ids of the files in reach at their slots. */
export interface Holder extends Searched {
  id: string;
  slots?: string[];
}

const MEMBER_CHARS = 36;

const COLUMNS = 'id, pack_id, pack_slot, passage_count, term_count';
const READY = "workspace_id = $1 AND status = 'ready'";
const SERVES = 'library_name IS NOT NULL AND id NOT IN (SELECT id FROM replaced)';
const OWN = 'person_id = $2 AND library_name IS NULL';

/** One statement, so that files and buckets are of one moment, however they are being packed. */
const HOLDERS = `
  WITH replaced AS MATERIALIZED (
    SELECT unnest(ARRAY(SELECT id FROM files WHERE workspace_id = newer.workspace_id
      AND library_name = newer.library_name AND version < newer.version)) AS id
    FROM files newer WHERE ${READY} AND version > 1
  ), reached AS (
    SELECT ${COLUMNS} FROM files WHERE ${READY} AND ${SERVES}
    UNION ALL SELECT ${COLUMNS} FROM files WHERE ${READY} AND ${OWN}
    UNION ALL SELECT file.* FROM (
        SELECT file_id FROM attachments WHERE conversation_id = ANY($3::uuid[])
        UNION SELECT file_id FROM attachments WHERE forked_by = $2
      ) attached, LATERAL (
        SELECT ${COLUMNS} FROM (SELECT * FROM files WHERE id = attached.file_id LIMIT 1) one
        WHERE ${READY} AND NOT (${SERVES}) AND (${OWN}) IS NOT TRUE
      ) file
  ), holders AS (
    SELECT coalesce(pack_id, id) AS id, sum(passage_count)::float8 AS "passageCount",
      sum(term_count)::float8 AS "termCount",
      encode(string_agg(int2send(pack_slot::smallint) || uuid_send(id), '')
        FILTER (WHERE pack_id IS NOT NULL), 'hex') AS members
    FROM reached WHERE passage_count > 0 GROUP BY 1
  )
  SELECT *, (SELECT string_agg(entries, '') FROM postings
    WHERE holder_id = holders.id AND bucket = ANY($4::smallint[])) AS entries
  FROM holders ORDER BY id`;

type Row = Omit<Holder, 'buckets' | 'slots'> & { members: string | null; entries: Buffer | null };

/** Each member is a slot and an id, in hexadecimal. */
function slotsOf(members: string): string[] {
  const slots = new Array<string>(members.length / MEMBER_CHARS);
  for (let at = 0; at < members.length; at += MEMBER_CHARS) {
    slots[parseInt(members.slice(at, at + 4), 16)] = members.slice(at + 4, at + MEMBER_CHARS);
  }
  return slots;
}

export async function holdersIn(sql: Sql, reach: Reach, buckets: number[]): Promise<Holder[]> {
  const { workspaceId, personId, conversationIds = [] } = reach;
  const rows = await sql.query<Row>(HOLDERS, [workspaceId, personId, conversationIds, buckets]);
  return rows.map(({ members, entries, ...holder }) => ({
    ...holder,
    buckets: entries ? [entries] : [],
    slots: members ? slotsOf(members) : undefined,
  }));
}
