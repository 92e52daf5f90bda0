import { crc32 } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { analyse, queryTerms, type RunEvent } from '@waggle/contracts';
import { Database, Settings, storable } from '@waggle/platform';
import { eventsOf } from '../journal/event-rows.js';
import { OPEN } from '../run.js';

/** A person's own conversations in a workspace, and those that are shared with them. */
export interface Readable {
  workspaceId: string;
  personId: string;
  sharedIds: string[];
}

export interface FoundTurn {
  runId: string;
  conversationId: string;
  /** Its messages and its answer. */
  text: string;
}

interface Turn extends Omit<FoundTurn, 'text'> {
  workspaceId: string;
  personId: string;
  lastSeq: number;
  open: boolean;
  /** Only on a conversation's first turn. */
  title: string | null;
  said: { text?: string }[] | null;
}

const BATCH = 200;
const SAID: RunEvent['type'][] = [
  'run.queued',
  'run.steered',
  'model.replied',
  'step.taken',
  'answer.noted',
];

const MARK = '(SELECT run_id FROM turn_text_marks WHERE id = 1)';
const UNFINISHED = 'ARRAY(SELECT run_id FROM turn_texts WHERE open)';
const STALE = 'last_seq IS DISTINCT FROM (SELECT last_seq FROM turn_texts WHERE run_id = runs.id)';

const TURNS = `
  SELECT id AS "runId", workspace_id AS "workspaceId", conversation_id AS "conversationId",
    person_id AS "personId", last_seq AS "lastSeq", status IN ${OPEN} AS open,
    (SELECT title FROM conversations WHERE id = conversation_id AND first_seq = 1) AS title,
    (SELECT json_agg(data ORDER BY seq) FROM events WHERE ${eventsOf('runs')} AND type = ANY($2)) AS said
  FROM runs WHERE id = ANY($1::uuid[]) AND ${STALE}`;

const STORE = `
  INSERT INTO turn_texts AS old
    (run_id, workspace_id, conversation_id, person_id, last_seq, open, text, terms)
  SELECT * FROM json_to_recordset($1) AS turn ("runId" uuid, "workspaceId" uuid,
    "conversationId" uuid, "personId" uuid, "lastSeq" int, open boolean, text text, terms int[])
  ORDER BY "runId" ON CONFLICT (run_id) DO UPDATE
  SET last_seq = excluded.last_seq, open = excluded.open, text = excluded.text, terms = excluded.terms
  WHERE excluded.last_seq > old.last_seq`;

const hashOf = (term: string) => crc32(term) | 0;
const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** The lowest id that a run started at this time can have. */
function firstIdAt(time: number): string {
  return time.toString(16).padStart(12, '0').padEnd(32, '0');
}

function rowOf({ said, title, ...turn }: Turn) {
  const text = storable((said ?? []).flatMap((event) => event.text || []).join('\n'));
  const { terms, characters } = analyse(`${title ?? ''}\n${text}`);
  return { ...turn, text, terms: [...new Set(terms.concat(characters))].map(hashOf) };
}

/**
 * Finds turns by their words. A run writes nothing for it: older runs are copied in the background,
 * in the order of their ids, and a search first copies the newer ones that it covers.
 */
@Injectable()
export class TurnIndex {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** The turns that hold every term of the query, newest first. */
  async find(
    { workspaceId, personId, sharedIds }: Readable,
    query: string,
    page: { beforeId: string; limit: number },
  ): Promise<FoundTurn[]> {
    const terms = queryTerms(query).map(hashOf);
    if (terms.length === 0) return [];
    const recent = await this.database.query<{ id: string }>(
      `SELECT id FROM (
         SELECT * FROM runs WHERE id > ${MARK}
         UNION ALL SELECT * FROM runs WHERE id = ANY(${UNFINISHED}) OFFSET 0
       ) runs
       WHERE workspace_id = $1 AND (person_id = $2 OR conversation_id = ANY($3::uuid[]))
         AND parent_id IS NULL AND ${STALE}
       ORDER BY id DESC LIMIT ${BATCH}`,
      [workspaceId, personId, sharedIds],
    );
    await this.copy(idsOf(recent));

    // Prisma's connections plan each query anew, and a common word needs another plan than a rare one.
    return this.database.prisma.turnText.findMany({
      select: { runId: true, conversationId: true, text: true },
      where: {
        workspaceId,
        OR: [{ personId }, { conversationId: { in: sharedIds } }],
        terms: { hasEvery: terms },
        runId: { lt: page.beforeId },
      },
      orderBy: { runId: 'desc' },
      take: page.limit,
    });
  }

  /** Copies one batch. True if more are waiting. */
  async indexSome(): Promise<boolean> {
    const rows = await this.database.query<{ id: string; fresh: boolean }>(
      `(SELECT id, true AS fresh FROM runs WHERE id > ${MARK} AND id < $1 AND parent_id IS NULL
        ORDER BY id LIMIT ${BATCH})
       UNION ALL
       (SELECT id, false FROM runs WHERE id = ANY(${UNFINISHED}) AND ${STALE} LIMIT ${BATCH})`,
      [firstIdAt(Date.now() - this.settings.WAGGLE_TURN_INDEX_LAG_MS)],
    );
    await this.copy(idsOf(rows));
    const fresh = idsOf(rows.filter((row) => row.fresh)).sort();
    if (fresh.length > 0) {
      await this.database.query(
        'UPDATE turn_text_marks SET run_id = $1 WHERE id = 1 AND run_id < $1',
        [fresh.at(-1)],
      );
    }
    return fresh.length === BATCH;
  }

  private async copy(runIds: string[]): Promise<void> {
    if (runIds.length === 0) return;
    const turns = await this.database.query<Turn>(TURNS, [runIds, SAID]);
    if (turns.length > 0) await this.database.query(STORE, [JSON.stringify(turns.map(rowOf))]);
  }
}
