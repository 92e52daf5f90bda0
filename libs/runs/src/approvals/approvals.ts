import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  notFound,
  WaggleError,
  type ApprovalKind,
  type ApprovalStatus,
  type Decision,
  type EventOf,
  type ToolRequest,
} from '@waggle/contracts';
import { Database, isId, storable, type Sql } from '@waggle/platform';
import { Transactions, type RunChanges } from '../journal/transaction.js';
import type { Run } from '../run.js';
import type { OwnedRun } from '../work/owned-run.js';

type Request = EventOf<'approval.requested'>;

export interface Approval extends Omit<Request, 'type'> {
  workspaceId: string;
  conversationId: string;
  personId: string;
  runId: string;
  rootId: string;
  status: ApprovalStatus;
  reason: string | null;
}

export interface Verdict {
  decision: Exclude<Decision, 'EXPIRED' | 'WITHDRAWN'>;
  personId: string;
  reason?: string;
  /** Also allows this write tool for the rest of the run and its tree. */
  allowForRun?: boolean;
}

const DECISIONS: Record<ApprovalKind, Decision[]> = {
  CALL: ['APPROVED', 'DENIED'],
  UNKNOWN_OUTCOME: ['HAPPENED', 'RUN_AGAIN', 'GIVEN_UP'],
};

const SELECT = `
  SELECT events.data AS request, approvals.workspace_id AS "workspaceId",
    approvals.conversation_id AS "conversationId", person_id AS "personId",
    approvals.run_id AS "runId", root_id AS "rootId", reason,
    CASE WHEN status = 'PENDING' AND expires_at <= now() THEN 'EXPIRED' ELSE status END AS status
  FROM approvals JOIN events USING (conversation_id, seq)`;
const PENDING = `status = 'PENDING' AND expires_at > now()`;

function digestOf(call: { tool: string; arguments: string }): string {
  return hash('sha256', JSON.stringify([call.tool, call.arguments]), 'base64url');
}

export async function withdrawApprovals(sql: Sql, runId: string): Promise<void> {
  await sql.query(
    `UPDATE approvals SET status = 'WITHDRAWN', decided_at = now()
     WHERE run_id = $1 AND status = 'PENDING'`,
    [runId],
  );
}

/** True if a person agreed to this round of this call, with exactly these arguments. */
export async function isApproved(sql: Sql, call: ToolRequest): Promise<boolean> {
  const rows = await sql.query(
    `SELECT FROM approvals JOIN runs root ON root.id = approvals.root_id
     WHERE run_id = $1 AND call_key = $2 AND round = $3 AND digest = $4
       AND approvals.status IN ('APPROVED', 'RUN_AGAIN')
       AND (NOT by_allowance OR $5 = ANY(root.allowed_tools))`,
    [call.runId, call.callKey, call.round, digestOf(call), call.tool],
  );
  return rows.length > 0;
}

/** Questions that park a run until a person answers. Each is answered once. */
@Injectable()
export class Approvals {
  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
  ) {}

  /** Asks, or answers at once for a tool that is allowed. `record` must add its event to `owned`. */
  async request(
    owned: OwnedRun,
    requests: Request[],
    record: (event: Request | EventOf<'approval.decided'>) => void,
  ): Promise<void> {
    const { run } = owned;
    await owned.transact(async ({ sql }, flush) => {
      const [root] = await sql.query<Pick<Run, 'allowedTools'>>(
        'SELECT allowed_tools AS "allowedTools" FROM runs WHERE id = $1',
        [run.rootId],
      );
      const isAllowed = ({ kind, risk, tool }: Request) =>
        kind === 'CALL' && risk === 'write' && Boolean(root?.allowedTools.includes(tool));
      for (const request of requests) {
        record(request);
        if (!isAllowed(request)) continue;
        const reason = 'Allowed for this run.';
        record({ type: 'approval.decided', id: request.id, decision: 'APPROVED', reason });
      }

      for (const { seq, event } of await flush()) {
        if (event.type !== 'approval.requested') continue;
        await sql.query(
          `INSERT INTO approvals (id, workspace_id, conversation_id, person_id, run_id, root_id,
             seq, call_key, round, digest, by_allowance, status, expires_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11,
             CASE WHEN $11 THEN 'APPROVED' ELSE 'PENDING' END, $12)`,
          [
            event.id,
            run.workspaceId,
            run.conversationId,
            run.personId,
            run.id,
            run.rootId,
            seq,
            event.key,
            event.round,
            digestOf(event),
            isAllowed(event),
            new Date(event.expiresAt),
          ],
        );
      }
    });
  }

  /** Closes an approval that nobody decided. The owner reads the outcome from its inbox. */
  async close(owned: OwnedRun, id: string, decision: 'EXPIRED' | 'WITHDRAWN'): Promise<void> {
    await owned.transact((changes) => this.settle(changes, id, decision));
  }

  async decide(approval: Approval, verdict: Verdict): Promise<Approval> {
    const { decision, allowForRun, personId, reason } = verdict;
    if (!DECISIONS[approval.kind].includes(decision)) {
      const mutation = approval.kind === 'CALL' ? 'decideApproval' : 'settleOutcome';
      throw new WaggleError('BAD_USER_INPUT', `This approval is answered with ${mutation}.`);
    }
    if (allowForRun && (decision !== 'APPROVED' || approval.risk !== 'write')) {
      const message = 'Only a write tool can be allowed for a run, and only by approving it.';
      throw new WaggleError('BAD_USER_INPUT', message);
    }

    return this.transactions.run(async (changes) => {
      await changes.lock([approval.rootId, approval.runId]);
      const [{ status } = approval] = await this.select(changes.sql, 'id = $1', [approval.id]);
      if (status !== 'PENDING') {
        const state = status.toLowerCase().replace('_', ' ');
        throw new WaggleError('CONFLICT', `This approval is no longer open: ${state}.`);
      }
      await this.settle(changes, approval.id, decision, personId, reason);
      if (allowForRun) await this.setAllowed(changes.sql, approval.rootId, approval.tool, true);
      return { ...approval, status: decision, reason: reason ?? null };
    });
  }

  revokeAllowance(run: Run, tool: string): Promise<void> {
    return this.setAllowed(this.database, run.rootId, storable(tool), false);
  }

  async get(id: string): Promise<Approval> {
    const [approval] = isId(id) ? await this.select(this.database, 'id = $1', [id]) : [];
    if (!approval) throw notFound('approval');
    return approval;
  }

  pendingInTrees(rootIds: string[]): Promise<Approval[]> {
    return this.select(this.database, `root_id = ANY($1) AND ${PENDING} ORDER BY approvals.seq`, [
      rootIds,
    ]);
  }

  pendingFor(workspaceId: string, personId: string, afterId: string, limit: number) {
    return this.select(
      this.database,
      `approvals.workspace_id = $1 AND person_id = $2 AND ${PENDING} AND id > $3
       ORDER BY id LIMIT $4`,
      [workspaceId, personId, afterId, limit],
    );
  }

  private async settle(
    changes: RunChanges,
    id: string,
    decision: Decision,
    personId?: string,
    reason?: string,
  ): Promise<void> {
    const [closed] = await changes.sql.query<{ runId: string }>(
      `UPDATE approvals SET status = $2, decided_by = $3, reason = $4, decided_at = now()
       WHERE id = $1 AND status = 'PENDING' RETURNING run_id AS "runId"`,
      [id, decision, personId, reason && storable(reason)],
    );
    if (!closed) return;
    await changes.deliver(closed.runId, { type: 'approval.decided', id, decision, reason });
  }

  private async setAllowed(sql: Sql, rootId: string, tool: string, allow: boolean): Promise<void> {
    await sql.query(
      'UPDATE runs SET allowed_tools = array_remove(allowed_tools, $2) || $3::text[] WHERE id = $1',
      [rootId, tool, allow ? [tool] : []],
    );
  }

  private async select(sql: Sql, where: string, values: unknown[]): Promise<Approval[]> {
    type Row = Omit<Approval, keyof Request> & { request: Omit<Request, 'type'> };
    const rows = await sql.query<Row>(`${SELECT} WHERE ${where}`, values);
    return rows.map(({ request, ...row }) => ({ ...request, ...row }));
  }
}
