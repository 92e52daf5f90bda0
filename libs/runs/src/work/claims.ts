import { Injectable } from '@nestjs/common';
import { messageOf, type Mail, type RunJob } from '@waggle/contracts';
import { Database, isDatabaseOutage, Settings, storable } from '@waggle/platform';
import { grouped } from '../journal/grouped.js';
import { historySql, type HistoryRow } from '../journal/history.js';
import { throughOutage } from '../journal/outage.js';
import { fromNow, HAS_ITS_TURN, RUN, type Run } from '../run.js';
import type { Lease } from './lease.js';

export interface Claimed {
  run: Run;
  /** Not yet decoded, so that a journal that cannot be read fails no other claim of its group. */
  history: HistoryRow[];
  mail: Mail[];
}

export interface Inbox {
  wake: number;
  cancelRequested: boolean;
  mail: Mail[];
}

function mailSql(after: string): string {
  return `(SELECT coalesce(json_agg(data ORDER BY inbox.wake), '[]') FROM inbox
    WHERE run_id = runs.id AND inbox.wake > ${after})`;
}

const CONTEXT_TURN = '(SELECT context_turn FROM conversations WHERE id = runs.conversation_id)';

/**
 * Claims runs and loads their journals at once. Whatever makes a run claimable, or gives it mail,
 * raises its wake counter; so where the counter matches the job's, this snapshot is complete.
 */
const CLAIM = `
  WITH ready AS MATERIALIZED (
    SELECT id FROM runs
    WHERE id = ANY($1) AND status = 'QUEUED' AND wake = ($2::int[])[array_position($1, id)]
      AND ${HAS_ITS_TURN}
    ORDER BY id FOR NO KEY UPDATE
  )
  UPDATE runs SET status = 'RUNNING', epoch = epoch + 1, due_at = ${fromNow('$3')}
  WHERE id = ANY(ARRAY(SELECT id FROM ready))
  RETURNING ${RUN}, ${historySql('runs', CONTEXT_TURN)} AS history, ${mailSql('0')} AS mail`;

/** A locked row waits for the next round. A run that is always being written renews as it writes. */
const RENEW = `
  WITH free AS (
    SELECT id FROM runs
    WHERE id = ANY($1) AND status = 'RUNNING' AND epoch = ($2::int[])[array_position($1, id)]
    FOR NO KEY UPDATE SKIP LOCKED
  ), renewed AS (
    UPDATE runs SET due_at = ${fromNow('$3')} WHERE id = ANY(ARRAY(SELECT id FROM free))
    RETURNING id
  )
  SELECT id, epoch, cancel_requested AS "cancelRequested", id IN (SELECT id FROM renewed) AS renewed
  FROM runs WHERE id = ANY($1)`;

const ABANDON = `
  UPDATE runs SET due_at = now(), crash_reason = left($3, 300), crashes = crashes - $4
  WHERE id = $1 AND epoch = $2 AND status = 'RUNNING'`;

type Renewal = Pick<Run, 'id' | 'epoch' | 'cancelRequested'> & { renewed: boolean };

/** Takes runs, keeps them, and gives them up. */
@Injectable()
export class Claims {
  /** Gives nothing if the job is out of date, or an earlier turn is still going. */
  readonly take = grouped(
    (job: RunJob) => job.runId,
    (jobs) => this.takeAll(jobs),
  );

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async renew(leases: Lease[]): Promise<void> {
    if (leases.length === 0) return;
    const askedAt = performance.now();
    const rows = await this.database.query<Renewal>(RENEW, [
      leases.map(({ runId }) => runId),
      leases.map(({ epoch }) => epoch),
      this.settings.WAGGLE_LEASE_MS,
    ]);
    const byRun = new Map(rows.map((row) => [row.id, row]));
    for (const lease of leases) {
      const row = byRun.get(lease.runId);
      if (row?.epoch !== lease.epoch) lease.stop('lost');
      else if (row.cancelRequested) lease.stop('cancelled');
      if (row?.renewed) lease.renewed(askedAt);
    }
  }

  async readInbox(runId: string, after: number): Promise<Inbox | undefined> {
    const [inbox] = await this.database.query<Inbox>(
      `SELECT wake, cancel_requested AS "cancelRequested", ${mailSql('$2')} AS mail
       FROM runs WHERE id = $1`,
      [runId, after],
    );
    return inbox;
  }

  /**
   * Ends the lease now, so that the sweep treats the failure as it would a crash. An outage of
   * PostgreSQL is not the run's fault, so the crash that the sweep will count is taken off first.
   */
  async abandon(lease: Lease, error: unknown): Promise<void> {
    const excused = isDatabaseOutage(error) ? 1 : 0;
    const values = [lease.runId, lease.epoch, storable(messageOf(error)), excused];
    await throughOutage(this.settings, () => this.database.query(ABANDON, values));
  }

  private async takeAll(jobs: RunJob[]): Promise<(Claimed | undefined)[]> {
    const rows = await this.database.query<Run & { history: HistoryRow[]; mail: Mail[] }>(CLAIM, [
      jobs.map(({ runId }) => runId),
      jobs.map(({ wake }) => wake),
      this.settings.WAGGLE_LEASE_MS,
    ]);
    const byRun = new Map(
      rows.map(({ history, mail, ...run }) => [run.id, { run, history, mail }]),
    );
    return jobs.map(({ runId }) => byRun.get(runId));
  }
}
