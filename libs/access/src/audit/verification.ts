import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database } from '@waggle/platform';
import { checkInstanceAdmin, roleIn, type Caller } from '../caller.js';
import { ChainCheck, parseHead, type Head, type Verdict } from './chain-check.js';
import { INSTANCE_CHAIN, type AuditEntry } from './entry.js';
import { BATCH, endOf, ENTRY } from './stored.js';

type NamedVerdict = Verdict & { workspaceName?: string };

const MAX_KEPT_HEADS = 1000;

/** Bounded by a range, not by LIMIT: with stale statistics, each batch would sort all the rest. */
const FOLLOWING = `
  SELECT ${ENTRY} FROM audit_entries WHERE chain = $1 AND seq > $2::int8 AND seq <= $3
    AND seq < (SELECT min(seq)::int8 + ${BATCH} FROM audit_entries WHERE chain = $1 AND seq > $2)
  ORDER BY seq`;

function parseHeads(typed: string[]): Head[] {
  if (typed.length <= MAX_KEPT_HEADS) return typed.map(parseHead);
  throw new WaggleError('BAD_USER_INPUT', `Give at most ${MAX_KEPT_HEADS} heads.`);
}

/** Checks the chains in the database. */
@Injectable()
export class AuditVerification {
  private readonly busy = new Set<string>();

  constructor(private readonly database: Database) {}

  /** A workspace's chain, for its admins, or else the instance's. */
  ofOne(caller: Caller, workspaceId: string | undefined, heads: string[]): Promise<NamedVerdict> {
    if (workspaceId === undefined) checkInstanceAdmin(caller);
    else roleIn(caller, workspaceId, 'ADMIN');
    const { workspaceName } =
      caller.memberships.find((each) => each.workspaceId === workspaceId) ?? {};
    return this.alone(caller, async () => ({
      ...(await this.check(workspaceId ?? INSTANCE_CHAIN, parseHeads(heads))),
      workspaceName,
    }));
  }

  /** Every chain that there is or should be. A verdict shows nothing of what a workspace did. */
  ofAll(caller: Caller, heads: string[]): Promise<NamedVerdict[]> {
    checkInstanceAdmin(caller);
    return this.alone(caller, async () => {
      const kept = parseHeads(heads);
      const { workspace, auditHead } = this.database.prisma;
      const names = new Map((await workspace.findMany()).map(({ id, name }) => [id, name]));
      const headed = [...(await auditHead.findMany()), ...kept].map(({ chain }) => chain);
      const verdicts = [];
      for (const chain of new Set([INSTANCE_CHAIN, ...names.keys(), ...headed].sort())) {
        const own = kept.filter((head) => head.chain === chain);
        verdicts.push({ ...(await this.check(chain, own)), workspaceName: names.get(chain) });
      }
      return verdicts;
    });
  }

  private async alone<Result>({ id }: Caller, work: () => Promise<Result>): Promise<Result> {
    if (this.busy.has(id)) {
      throw new WaggleError('RATE_LIMITED', 'A check of yours is under way. Wait for its end.');
    }
    this.busy.add(id);
    return work().finally(() => this.busy.delete(id));
  }

  private async check(chain: string, kept: Head[]): Promise<Verdict> {
    const { head, highest } = await endOf(this.database, chain);
    const check = new ChainCheck(head, kept);
    let after: number | undefined = Number.MIN_SAFE_INTEGER;
    while (after !== undefined) {
      const batch: AuditEntry[] = await this.database.query(FOLLOWING, [chain, after, highest]);
      after = batch.every((entry) => check.add(entry)) ? batch.at(-1)?.seq : undefined;
    }
    return check.verdict();
  }
}
