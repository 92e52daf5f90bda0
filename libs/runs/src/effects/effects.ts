import { Injectable } from '@nestjs/common';
import { appendAudit, Audit, Policies, type Happening, type Policy } from '@waggle/access';
import {
  filesOf,
  notAllowed,
  type ToolListing,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { Database, Settings, type Sql } from '@waggle/platform';
import { approverOf } from '../approvals/approvals.js';
import { mayApprove } from '../approvals/deciders.js';
import { throughOutage } from '../journal/outage.js';
import { Transactions, type RunChanges } from '../journal/transaction.js';
import { fromNow, OPEN } from '../run.js';
import { callHappening } from './audit-entry.js';

/** One start of a call. With no result and no lease left, nobody knows what became of it. */
export interface Effect {
  key: string;
  round: number;
  result: (ToolResult & { ms: number }) | null;
  leaseLeftMs: number;
}

/** `started` goes to exactly one of the requests for a round; the others are `duplicate`. */
export type Admission = 'started' | 'duplicate' | { refusal: string };

const STORE_RESULT =
  'UPDATE effects SET result = $4 WHERE run_id = $1 AND call_key = $2 AND round = $3';

export async function forgetEndedEffects(sql: Sql): Promise<void> {
  await sql.query(
    `DELETE FROM effects
     WHERE NOT coalesce((SELECT status IN ${OPEN} FROM runs WHERE id = run_id), false)`,
  );
}

/** Checks the grant and the approval once more, by the rules and the tool's risk of this moment. */
async function consentTo(
  sql: Sql,
  policy: Policy,
  call: ToolRequest,
  { risk, names, repeatable }: ToolListing,
): Promise<{ approvedBy?: string } | { refusal: string }> {
  const ruling = policy.authority(call.personId, call.warrant.grants).rule(names);
  if (!ruling.allowed) return { refusal: notAllowed(call.tool, ruling.reason) };

  const round = repeatable ? 0 : call.round;
  if (risk === 'read' && round === 0) return {};
  const approvedBy = await approverOf(sql, { ...call, round }, risk);
  if (approvedBy && mayApprove(policy, approvedBy, { ...call, risk, names })) return { approvedBy };
  return { refusal: 'The call was not started, because it has no approval in force.' };
}

/** The record of tool calls that must not be run twice, or that take longer than a request may. */
@Injectable()
export class Effects {
  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly policies: Policies,
    private readonly audit: Audit,
    private readonly settings: Settings,
  ) {}

  async claim(call: ToolRequest, tool: ToolListing): Promise<Admission> {
    let refused: Happening | undefined;
    const admission = await this.transactions.run<Admission>(async (changes) => {
      const [run] = await changes.lock([call.runId]);
      if (run?.epoch !== call.epoch || run.status !== 'RUNNING' || run.cancelRequested) {
        return { refusal: 'The call was not started, because its run has stopped or moved on.' };
      }
      const { sql } = changes;
      const policy = await this.policies.current(sql, call.workspaceId);
      const authority = policy.authority(call.personId, call.warrant.grants);
      const consent = await consentTo(sql, policy, call, tool);
      const happening = (action: `tool.${string}`) =>
        callHappening(action, call, authority, { risk: tool.risk, round: call.round, ...consent });
      if ('refusal' in consent) {
        refused = happening('tool.refused');
        return consent;
      }
      const inserted = await sql.query(
        `INSERT INTO effects (run_id, call_key, round, lease_until)
         VALUES ($1, $2, $3, ${fromNow('$4')}) ON CONFLICT DO NOTHING RETURNING 1`,
        [call.runId, call.callKey, call.round, this.settings.WAGGLE_LEASE_MS],
      );
      if (inserted.length === 0) return 'duplicate';
      if (tool.risk !== 'read') await appendAudit(sql, [happening('tool.started')]);
      return 'started';
    });
    if (refused) await this.audit.recordFolded(refused);
    return admission;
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
  settle(
    call: ToolRequest,
    { risk }: ToolListing,
    result: NonNullable<Effect['result']>,
  ): Promise<void> {
    const store = async (changes: RunChanges) => {
      await changes.lock([call.runId]);
      await changes.sql.query(STORE_RESULT, [
        call.runId,
        call.callKey,
        call.round,
        JSON.stringify(result),
      ]);
      await changes.wake([call.runId]);
      if (risk === 'read') return;
      const action = result.ok ? 'tool.succeeded' : 'tool.failed';
      await appendAudit(changes.sql, [
        callHappening(action, call, undefined, { round: call.round }),
      ]);
    };
    return throughOutage(this.settings, () => this.transactions.run(store));
  }

  /** Empties the stored results that draw on a deleted file. Their runs journal tombstones. */
  async eraseMadeFrom(fileId: string): Promise<void> {
    const rows = await this.database.query<Effect & { runId: string }>(
      `SELECT run_id AS "runId", call_key AS key, round, result FROM effects
       WHERE strpos(result::text, $1) > 0`,
      [fileId],
    );
    for (const { runId, key, round, result } of rows) {
      const excerpts = result?.excerpts?.map((excerpt) =>
        filesOf(excerpt).includes(fileId) ? { ...excerpt, text: '', heading: undefined } : excerpt,
      );
      const shows = filesOf(result?.excerpts?.[0], result ?? undefined).includes(fileId);
      const erased = { ...result, excerpts, blocks: shows ? undefined : result?.blocks };
      await this.database.query(STORE_RESULT, [runId, key, round, JSON.stringify(erased)]);
    }
  }

  /** Nobody could renew a claim while PostgreSQL was down, so its start renews them all. */
  of(runId: string, keys: string[]): Promise<Effect[]> {
    return this.database.query<Effect>(
      `SELECT call_key AS key, round, result,
         (1000 * extract(epoch FROM
           greatest(lease_until, pg_postmaster_start_time() + $3 * interval '1 millisecond')
             - clock_timestamp()))::float8 AS "leaseLeftMs"
       FROM effects WHERE run_id = $1 AND call_key = ANY($2) ORDER BY round`,
      [runId, keys, this.settings.WAGGLE_LEASE_MS],
    );
  }
}
