import type { RunKind, RunStatus } from '@waggle/contracts';
import type { Amount } from '@waggle/ledger';

export interface Run {
  id: string;
  workspaceId: string;
  conversationId: string;
  personId: string;
  rootId: string;
  parentId: string | null;
  turn: number;
  kind: RunKind;
  agent: string;
  status: RunStatus;
  firstSeq: number;
  lastSeq: number;
  epoch: number;
  wake: number;
  interrupted: boolean;
  cancelRequested: boolean;
  cap: Amount;
  held: Amount;
  allowedTools: string[];
  createdAt: Date;
}

/** Selects a `Run` from the table `runs`. */
export const RUN = `
  runs.id, runs.workspace_id AS "workspaceId", runs.conversation_id AS "conversationId",
  runs.person_id AS "personId", runs.root_id AS "rootId", runs.parent_id AS "parentId", runs.turn,
  runs.kind, runs.agent, runs.status, runs.first_seq AS "firstSeq", runs.last_seq AS "lastSeq",
  runs.epoch, runs.wake, runs.interrupted, runs.cancel_requested AS "cancelRequested",
  json_build_object('tokens', runs.max_tokens, 'cost', runs.max_cost) AS cap,
  json_build_object('tokens', runs.held_tokens, 'cost', runs.held_cost) AS held,
  runs.allowed_tools AS "allowedTools", runs.created_at AS "createdAt"`;

export const OPEN = `('QUEUED', 'RUNNING', 'WAITING')`;

/** A conversation has one active root run: later ones wait for it. */
export const HAS_ITS_TURN = `(runs.parent_id IS NOT NULL OR NOT EXISTS (
  SELECT FROM runs earlier
  WHERE earlier.conversation_id = runs.conversation_id AND earlier.turn < runs.turn
    AND earlier.parent_id IS NULL AND earlier.status IN ${OPEN}))`;

/** A moment in database time, given milliseconds from now as an SQL expression. */
export function fromNow(milliseconds: string): string {
  return `clock_timestamp() + ${milliseconds} * interval '1 millisecond'`;
}

/** The run and all that descend from it, parents first, out of the runs of its tree. */
export function subtree<Node extends Pick<Run, 'id' | 'parentId'>>(
  tree: Node[],
  id: string,
): Node[] {
  const found = tree.filter((run) => run.id === id);
  for (const parent of found) found.push(...tree.filter((run) => run.parentId === parent.id));
  return found;
}
