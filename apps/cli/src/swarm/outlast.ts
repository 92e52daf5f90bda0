import type { Api } from '../api/api.js';
import type { ApprovalDesk } from '../approvals/attend.js';
import { AgentEventsDocument } from '../generated/graphql.js';
import { progress } from '../output.js';
import type { Narrator } from '../runs/narrator.js';
import { atWork, describeAtWork, describeUnread, swarmOf, type Swarm } from './describe.js';

export interface Outlasting {
  api: Api;
  conversationId: string;
  /** The cursor of the root's last event. */
  after?: string;
  narrator: Narrator;
  deskOf: (rootId: string) => ApprovalDesk;
  signal: AbortSignal;
}

async function attend(swarm: Swarm, { deskOf }: Outlasting): Promise<boolean> {
  for (const rootId of new Set(atWork(swarm).flatMap((turn) => turn.rootId ?? []))) {
    if (!(await deskOf(rootId).attend())) return false;
  }
  return true;
}

/**
 * Follows the agents that outlive a root until none is at work, and tells what they have sent it.
 * False if one is left waiting for a decision.
 */
export async function outlastAgents(first: Swarm, how: Outlasting): Promise<boolean> {
  const { api, conversationId, narrator, signal } = how;
  let { after } = how;
  let swarm = first;
  const open = new Set<string>();
  const note = () =>
    atWork(swarm).forEach(({ id, path }) => {
      open.add(id);
      narrator.name(id, path);
    });

  note();
  progress(`${describeAtWork(swarm)} Waiting for them. Ctrl-C stops them.`);
  if (!(await attend(swarm, how))) return false;

  const events = api.subscribe(AgentEventsDocument, () => ({ conversationId, after }), signal);
  for await (const { conversationEvents: event } of events) {
    after = event.cursor;
    narrator.tell(event);
    const asks = event.__typename === 'ApprovalRequested';
    const isLast = event.__typename === 'RunFinished' && open.delete(event.runId) && !open.size;
    if (!asks && !isLast) continue;
    // Those that were at work may have woken others.
    swarm = await swarmOf(api, conversationId, signal);
    note();
    if (open.size === 0) break;
    if (!(await attend(swarm, how))) return false;
  }
  const unread = describeUnread(swarm);
  if (unread) progress(unread);
  return true;
}
