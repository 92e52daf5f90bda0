import { Injectable } from '@nestjs/common';
import type { RunEvent, StoredEvent } from '@waggle/contracts';
import { Database, Settings } from '@waggle/platform';
import type { Run } from '../run.js';
import { append, type Write, type Written } from './append.js';
import { decodeEvent, EVENT, eventsOf, type EventRow } from './event-rows.js';
import { grouped } from './grouped.js';
import { historySql, toTurns, type HistoryRow, type Turn } from './history.js';
import { throughOutage } from './outage.js';

export type HistoryEvent = StoredEvent & { turn: number };

export function storedEvents(write: Write, written: Written): StoredEvent[] {
  const firstSeq = written.lastSeq - write.entries.length + 1;
  return write.entries.map(({ event }, at) => ({ seq: firstSeq + at, runId: write.runId, event }));
}

/** Reads and writes events. */
@Injectable()
export class Journal {
  private readonly appendInGroup = grouped(
    (write: Write) => write.runId,
    (writes) => append(this.database, writes),
  );

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Resolves once the write is committed, or with nothing if its author has lost the run. */
  async append(write: Write): Promise<Written | undefined> {
    try {
      return await this.appendInGroup(write);
    } catch {
      return throughOutage(this.settings, () => this.appendAlone(write));
    }
  }

  /** A conversation's events after a number. */
  async after(conversationId: string, seq: number, limit: number): Promise<StoredEvent[]> {
    const rows = await this.database.query<EventRow>(
      `SELECT ${EVENT} FROM events WHERE conversation_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
      [conversationId, seq, limit],
    );
    return rows.map(decodeEvent);
  }

  /** The events of these types in the whole trees of these runs, by root. */
  async ofTrees(runs: Run[], types: RunEvent['type'][]): Promise<Map<string, StoredEvent[]>> {
    const roots = new Map(runs.map((run) => [run.rootId, [] as StoredEvent[]]));
    const rows = await this.database.query<EventRow & { rootId: string }>(
      `SELECT member.root_id AS "rootId", ${EVENT} FROM runs root
       JOIN runs member USING (conversation_id, turn) JOIN events ON ${eventsOf('member')}
       WHERE root.id = ANY($1) AND events.type = ANY($2) ORDER BY events.seq`,
      [[...roots.keys()], types],
    );
    for (const row of rows) roots.get(row.rootId)?.push(decodeEvent(row));
    return roots;
  }

  /** The events of these types in all runs of a conversation, in order. */
  async ofConversation(conversationId: string, types: RunEvent['type'][]): Promise<RunEvent[]> {
    const rows = await this.database.query<EventRow>(
      `SELECT ${EVENT} FROM events WHERE conversation_id = $1 AND type = ANY($2) ORDER BY seq`,
      [conversationId, types],
    );
    return rows.map((row) => decodeEvent(row).event);
  }

  /** Everything in a conversation's turns up to and including this one, descendants too. */
  async throughTurn(conversationId: string, turn: number): Promise<HistoryEvent[]> {
    const rows = await this.database.query<HistoryRow>(
      `SELECT runs.turn, ${EVENT} FROM runs JOIN events ON ${eventsOf('runs')}
       WHERE runs.conversation_id = $1 AND runs.turn <= $2 ORDER BY events.seq`,
      [conversationId, turn],
    );
    return rows.map((row) => ({ ...decodeEvent(row), turn: row.turn }));
  }

  /** Every turn of a run's agent, up to and including that run. */
  async history(runId: string): Promise<Turn[]> {
    const [row] = await this.database.query<{ history: HistoryRow[] }>(
      `SELECT ${historySql('runs', '1')} AS history FROM runs WHERE id = $1`,
      [runId],
    );
    return toTurns(row?.history ?? []);
  }

  /** The first try may have been committed with only its answer lost, which the run's row shows. */
  private async appendAlone(write: Write): Promise<Written | undefined> {
    const [written] = await append(this.database, [write]);
    if (written) return written;
    const [earlier] = await this.database.query<Written>(
      `SELECT true AS applied, last_seq AS "lastSeq", wake, cancel_requested AS "cancelRequested",
         null AS turns
       FROM runs WHERE id = $1 AND epoch = $2 AND status = 'RUNNING' AND last_seq > $3`,
      [write.runId, write.epoch, write.lastSeq],
    );
    return earlier;
  }
}
