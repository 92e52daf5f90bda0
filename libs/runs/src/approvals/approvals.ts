import { Injectable } from '@nestjs/common';
import { appendAudit, Forbidden, Policies } from '@waggle/access';
import {
  notFound,
  WaggleError,
  type ApprovalKind,
  type ApprovalStatus,
  type Decision,
  type EventOf,
  type Risk,
  type ToolRequest,
} from '@waggle/contracts';
import { Database, isId, storable, type Sql } from '@waggle/platform';
import { callHappening, digestOf } from '../effects/audit-entry.js';
import { Transactions, type RunChanges } from '../journal/transaction.js';
import type { Run } from '../run.js';
import type { OwnedRun } from '../work/owned-run.js';
import { mayAllowForRun, mayApprove, mayDecide } from './deciders.js';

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
const INBOX_BATCH = 200;

export async function withdrawApprovals(sql: Sql, runId: string): Promise<void> {
  await sql.query(
    `UPDATE approvals SET status = 'WITHDRAWN', decided_at = now()
     WHERE run_id = $1 AND status = 'PENDING'`,
    [runId],
  );
}

/** The person who agreed to this round of this call, with exactly these arguments. */
export async function approverOf(
  sql: Sql,
  call: ToolRequest,
  risk: Risk,
): Promise<string | undefined> {
  const [approval] = await sql.query<{ by: string }>(
    `SELECT coalesce(decided_by, approvals.person_id) AS by
     FROM approvals JOIN runs root ON root.id = approvals.root_id
     WHERE run_id = $1 AND call_key = $2 AND round = $3 AND digest = $4
       AND approvals.status IN ('APPROVED', 'RUN_AGAIN')
       AND (NOT by_allowance OR ($5 = ANY(root.allowed_tools) AND $6 = 'write'))`,
    [call.runId, call.callKey, call.round, digestOf(call), call.tool, risk],
  );
  return approval?.by;
}

/** Questions that park a run until a person answers. Each is answered once. */
@Injectable()
export class Approvals {
  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly policies: Policies,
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
      const policy = await this.policies.current(sql, run.workspaceId);
      const { personId } = run;
      const isAllowed = (request: Request) =>
        request.kind === 'CALL' &&
        Boolean(root?.allowedTools.includes(request.tool)) &&
        mayAllowForRun(policy, personId, { ...request, personId });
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
    await owned.transact(async (changes, flush) => {
      // The audit chain is locked last, and so after the conversation.
      await flush();
      const [approval] = await this.select(changes.sql, 'id = $1', [id]);
      if (approval) await this.settle(changes, approval, { decision });
    });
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
      const policy = await this.policies.current(changes.sql, approval.workspaceId);
      if (!mayDecide(policy, personId, approval, decision)) {
        const other = policy.needsSecondPerson(approval.risk)
          ? ', other than the one who asks'
          : '';
        const message = `This call needs the approval of an admin or an approver of its pack${other}.`;
        throw new Forbidden(approval.workspaceId, message);
      }
      if (allowForRun && !mayAllowForRun(policy, personId, approval)) {
        throw new Forbidden(
          approval.workspaceId,
          'In this workspace each call needs a second person.',
        );
      }
      await this.settle(changes, approval, verdict);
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

  /** What this person may approve in these workspaces, oldest first. */
  async inbox(workspaceIds: string[], personId: string, afterId: string, limit: number) {
    const inbox: Approval[] = [];
    for (let after: string | undefined = afterId; after && inbox.length < limit;) {
      const pending: Approval[] = await this.select(
        this.database,
        `approvals.workspace_id = ANY($1) AND ${PENDING} AND id > $2 ORDER BY id LIMIT $3`,
        [workspaceIds, after, INBOX_BATCH],
      );
      for (const approval of pending) {
        const policy = await this.policies.of(approval.workspaceId);
        if (mayApprove(policy, personId, approval)) inbox.push(approval);
      }
      after = pending[INBOX_BATCH - 1]?.id;
    }
    return inbox.slice(0, limit);
  }

  private async settle(
    changes: RunChanges,
    approval: Approval,
    verdict: Partial<Omit<Verdict, 'decision'>> & { decision: Decision },
  ): Promise<void> {
    const { id, runId, workspaceId, key: callKey, risk, warrant } = approval;
    const { decision, personId, reason, allowForRun } = verdict;
    const closed = await changes.sql.query(
      `UPDATE approvals SET status = $2, decided_by = $3, reason = $4, decided_at = now()
       WHERE id = $1 AND status = 'PENDING' RETURNING 1`,
      [id, decision, personId, reason && storable(reason)],
    );
    if (closed.length === 0) return;
    await changes.deliver(runId, { type: 'approval.decided', id, decision, reason });

    const policy = await this.policies.current(changes.sql, workspaceId);
    const happening = callHappening(
      `approval.${decision.toLowerCase()}`,
      { ...approval, callKey },
      policy.authority(approval.personId, warrant.grants),
      { risk, askedBy: approval.personId, allowForRun: allowForRun || undefined },
    );
    await appendAudit(changes.sql, [{ ...happening, actorId: personId }]);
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
