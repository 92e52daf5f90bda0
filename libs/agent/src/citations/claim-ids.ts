import { hash } from 'node:crypto';
import type { CheckedClaim } from '@waggle/knowledge';

const STATEMENT_LENGTH = 8;
const SETTING_LENGTH = 4;

function digest(value: unknown, length: number): string {
  return hash('sha256', JSON.stringify(value), 'hex').slice(0, length);
}

/**
 * Names what a claim says of which sources, and then where it stands. A source's id is a hash of its
 * text, so no source can hold a ready-made judgment for a claim that cites it.
 */
export function claimId({ text, open, setting, before }: CheckedClaim): string {
  const sourceIds = [...open.values()].map(({ id }) => id).sort();
  return digest([text, sourceIds], STATEMENT_LENGTH) + digest([setting, before], SETTING_LENGTH);
}

/** The part of an id that stays when the text around the claim is rewritten. */
function statementOf(id: string): string {
  return id.slice(0, STATEMENT_LENGTH);
}

/**
 * The id of each open claim. One whose surroundings have been rewritten keeps its earlier id, but the
 * same words in two places are two claims: "It is free" can hold of one thing and not of another.
 */
export function identify(
  claims: CheckedClaim[],
  asked: Map<string, unknown>,
): Map<CheckedClaim, string> {
  const open = claims.filter(({ open }) => open.size > 0);
  const ids = new Map(open.map((claim) => [claim, claimId(claim)]));
  const present = new Set(ids.values());
  const spare = new Map<string, string[]>();
  for (const id of asked.keys()) {
    if (!present.has(id)) spare.set(statementOf(id), [...(spare.get(statementOf(id)) ?? []), id]);
  }
  for (const [claim, id] of ids) {
    if (!asked.has(id)) ids.set(claim, spare.get(statementOf(id))?.shift() ?? id);
  }
  return ids;
}
