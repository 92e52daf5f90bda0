import { decideShare, type Amount } from '@waggle/ledger';
import type { OwnedRun } from './owned-run.js';

const OTHERS = `
  SELECT
    json_build_object('tokens', coalesce(sum(held_tokens), 0), 'cost', coalesce(sum(held_cost), 0))
      AS others,
    coalesce(bool_or(holding), false) AS "othersHolding"
  FROM runs WHERE conversation_id = $1 AND turn = $2 AND id <> $3`;

interface Asking {
  spent: Amount;
  want: Amount;
  /** Its share if it has to wait, which is no more than it has. */
  meanwhile: Amount;
}

/**
 * Asks the run's tree for a share of its cap that leaves `want` to spend, and sets `run.held` to
 * what it gets. False if it should ask again once others have given back what they hold.
 */
export function takeShare(owned: OwnedRun, { spent, want, meanwhile }: Asking): Promise<boolean> {
  const { run } = owned;
  return owned.transact(async ({ sql }) => {
    // A tree lies within one conversation, whose lock lets only one of its runs ask at a time.
    await sql.query('SELECT FROM conversations WHERE id = $1 FOR NO KEY UPDATE', [
      run.conversationId,
    ]);
    const [tree] = await sql.query<{ others: Amount; othersHolding: boolean }>(OTHERS, [
      run.conversationId,
      run.turn,
      run.id,
    ]);
    if (!tree) throw new Error('A sum has no row.');

    const share = decideShare({ ...tree, cap: run.cap, spent, want });
    run.held = share === 'wait' ? meanwhile : share;
    await sql.query(
      'UPDATE runs SET held_tokens = $2, held_cost = $3, holding = $4 WHERE id = $1',
      [run.id, run.held.tokens, run.held.cost, share !== 'wait'],
    );
    return share !== 'wait';
  });
}
