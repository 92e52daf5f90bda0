import { Injectable } from '@nestjs/common';
import type { ToolListing, ToolRequest, ToolResult } from '@waggle/contracts';
import { Database, Settings, type Sql } from '@waggle/platform';
import { isApproved } from '../approvals/approvals.js';
import { throughOutage } from '../journal/outage.js';
import { Transactions, type RunChanges } from '../journal/transaction.js';
import { fromNow, OPEN } from '../run.js';

/** One start of a call. With no result and no lease left, nobody knows what became of it. */
export interface Effect {
  key: string;
  round: number;
  result: (ToolResult & { ms: number }) | null;
  leaseLeftMs: number;
}

/** `started` goes to exactly one of the requests for a round; the others are `duplicate`. */
export type Admission = 'started' | 'duplicate' | { refusal: string };

export async function forgetEndedEffects(sql: Sql): Promise<void> {
  await sql.query(
    `DELETE FROM effects
     WHERE NOT coalesce((SELECT status IN ${OPEN} FROM runs WHERE id = run_id), false)`,
  );
}

async function hasConsent(sql: Sql, call: ToolRequest, tool: ToolListing): Promise<boolean> {
  const isFurtherEffect = call.round > 0 && !tool.repeatable;
  if (isFurtherEffect) return isApproved(sql, call);
  return tool.risk === 'read' || isApproved(sql, { ...call, round: 0 });
}

/** The record of tool calls that must not be run twice, or that take longer than a request may. */
@Injectable()
export class Effects {
  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly settings: Settings,
  ) {}

  claim(call: ToolRequest, tool: ToolListing): Promise<Admission> {
    return this.transactions.run(async (changes) => {
      const [run] = await changes.lock([call.runId]);
      if (run?.epoch !== call.epoch || run.status !== 'RUNNING' || run.cancelRequested) {
        return { refusal: 'The call was not started, because its run has stopped or moved on.' };
      }
      if (!(await hasConsent(changes.sql, call, tool))) {
        return { refusal: 'The call was not started, because it has no approval in force.' };
      }
      const inserted = await changes.sql.query(
        `INSERT INTO effects (run_id, call_key, round, lease_until)
         VALUES ($1, $2, $3, ${fromNow('$4')}) ON CONFLICT DO NOTHING RETURNING 1`,
        [call.runId, call.callKey, call.round, this.settings.WAGGLE_LEASE_MS],
      );
      return inserted.length > 0 ? 'started' : 'duplicate';
    });
  }

  /** Extends the leases of calls at work, and names the runs that no longer want theirs. */
  async renew(calls: ToolRequest[]): Promise<string[]> {
    if (calls.length === 0) return [];
    const rows = await this.database.query<{ runId: string; wanted: boolean }>(
      `UPDATE effects SET lease_until = ${fromNow('$4')}
       WHERE (run_id, call_key, round) IN (SELECT * FROM unnest($1::uuid[], $2::text[], $3::int[]))
       RETURNING run_id AS "runId",
         (SELECT status IN ${OPEN} AND NOT cancel_requested FROM runs WHERE id = run_id) AS wanted`,
      [
        calls.map(({ runId }) => runId),
        calls.map(({ callKey }) => callKey),
        calls.map(({ round }) => round),
        this.settings.WAGGLE_LEASE_MS,
      ],
    );
    const wanted = new Set(rows.filter((row) => row.wanted).map(({ runId }) => runId));
    return calls.map(({ runId }) => runId).filter((runId) => !wanted.has(runId));
  }

  /** Stores the result and wakes the run. A late result still counts: it ends the doubt. */
  settle(call: ToolRequest, result: NonNullable<Effect['result']>): Promise<void> {
    const store = async (changes: RunChanges) => {
      await changes.lock([call.runId]);
      await changes.sql.query(
        'UPDATE effects SET result = $4 WHERE run_id = $1 AND call_key = $2 AND round = $3',
        [call.runId, call.callKey, call.round, JSON.stringify(result)],
      );
      await changes.wake([call.runId]);
    };
    return throughOutage(this.settings, () => this.transactions.run(store));
  }

  of(runId: string, keys: string[]): Promise<Effect[]> {
    return this.database.query<Effect>(
      `SELECT call_key AS key, round, result,
         (extract(epoch FROM lease_until - clock_timestamp()) * 1000)::float8 AS "leaseLeftMs"
       FROM effects WHERE run_id = $1 AND call_key = ANY($2) ORDER BY round`,
      [runId, keys],
    );
  }
}
