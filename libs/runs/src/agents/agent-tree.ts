import {
  combined,
  parentPath,
  ROOT_AGENT,
  type Envelope,
  type EventOf,
  type Grant,
} from '@waggle/contracts';
import type { RunChanges } from '../journal/transaction.js';
import { RUN, type Run } from '../run.js';
import { AGENT, inMesh, type Agent, type Setup, type TurnEnding } from './agent.js';
import { Mailbox } from './mailbox.js';
import { evictionsFor } from './residency.js';

type Opening = Pick<EventOf<'run.queued'>, 'text' | 'files' | 'sources' | 'forked' | 'mail'>;

/**
 * A conversation's agents, for one change inside one transaction. It holds the lock of every open
 * run there, so no two changes overlap, and no run parks or ends unaware of one.
 */
export class AgentTree {
  static async lock(changes: RunChanges, conversationId: string): Promise<AgentTree> {
    const open = await changes.lockOpen(conversationId);
    const agents = await changes.sql.query<Agent>(
      `SELECT ${AGENT} FROM agents WHERE conversation_id = $1`,
      [conversationId],
    );
    return new AgentTree(changes, conversationId, open, agents);
  }

  private constructor(
    readonly changes: RunChanges,
    private readonly conversationId: string,
    readonly open: Run[],
    readonly agents: Agent[],
  ) {}

  find(path: string): Agent | undefined {
    return this.agents.find((agent) => agent.path === path);
  }

  /** The run that an agent is in. The root's later messages wait behind it. */
  runOf(path: string): Run | undefined {
    const own = this.open.filter(
      (run) => run.agent === path && (path === ROOT_AGENT || run.kind === 'swarm'),
    );
    return own.sort((a, b) => a.turn - b.turn)[0];
  }

  mailbox(path: string): Mailbox {
    return new Mailbox(this.changes.sql, this.conversationId, path);
  }

  /** Frees a slot, if need be by eviction, and gives it to the agent of this path. False if full. */
  async admit(path: string, slots: number): Promise<boolean> {
    const occupants = this.agents.map((agent) => ({
      ...agent,
      working: Boolean(this.runOf(agent.path)),
    }));
    const evicted = evictionsFor(occupants, slots);
    if (!evicted) return false;
    if (evicted.length === 0 && !this.find(path)) return true;
    await this.changes.sql.query(
      `UPDATE agents SET resident = (path = $2)
       WHERE conversation_id = $1 AND (path = $2 OR path = ANY($3))`,
      [this.conversationId, path, evicted],
    );
    return true;
  }

  /** Adds an agent and starts its first turn. In a mesh, admit it first. */
  async spawn(parent: Run, path: string, setup: Setup, opening: Opening): Promise<void> {
    const turns = (opening.forked?.length ?? 0) + 1;
    await this.changes.sql.query(
      'INSERT INTO agents (conversation_id, path, resident, turns, setup) VALUES ($1, $2, $3, $4, $5)',
      [this.conversationId, path, setup.swarm?.mode === 'MESH', turns, JSON.stringify(setup)],
    );
    await this.openTurn(parent, { agent: path, ordinal: turns, ...setup, ...opening });
  }

  /** A task starts a turn of an idle recipient. Any mail makes a busy one look again. */
  async post(envelope: Envelope, sender: Run): Promise<void> {
    const { recipient, type } = envelope;
    const [agent, run] = [this.find(recipient), this.runOf(recipient)];
    if (type === 'NEW_TASK' && agent && !run) return this.nextTurn(agent, sender, [envelope]);
    await this.mailbox(recipient).add(envelope, type === 'NEW_TASK' ? sender : undefined);
    if (run) await this.changes.wake([run.id]);
  }

  /** Follows the last event of a sub-agent's run. */
  async turnEnded(run: Run, ending: TurnEnding): Promise<void> {
    const agent = this.find(run.agent);
    const recipient = parentPath(run.agent);
    if (!agent || !recipient) return;
    await this.changes.sql.query(
      `UPDATE agents SET last_status = $3, ending = $4, active_at = clock_timestamp()
       WHERE conversation_id = $1 AND path = $2`,
      [this.conversationId, agent.path, ending.status, JSON.stringify(ending)],
    );
    if (!inMesh(agent)) {
      const waiting = this.runOf(recipient);
      if (waiting) await this.changes.wake([waiting.id]);
      return;
    }

    if (ending.status !== 'CANCELLED') {
      const report = { payload: reportOf(ending), cites: ending.cites };
      await this.post({ type: 'FINAL_ANSWER', sender: agent.path, recipient, ...report }, run);
    }
    const wakerId = agent.pendingMail > 0 && (await this.mailbox(agent.path).firstWakerId());
    if (!wakerId) return;
    const [waker] = await this.changes.sql.query<Run>(`SELECT ${RUN} FROM runs WHERE id = $1`, [
      wakerId,
    ]);
    if (waker) await this.nextTurn(agent, waker, []);
  }

  private async nextTurn(agent: Agent, waker: Run, fresh: Envelope[]): Promise<void> {
    const { path, setup, pendingMail } = agent;
    const mail = [...(pendingMail > 0 ? await this.mailbox(path).drain() : []), ...fresh];
    await this.changes.sql.query(
      'UPDATE agents SET turns = turns + 1 WHERE conversation_id = $1 AND path = $2',
      [this.conversationId, path],
    );
    const wakers: Grant[] = mail.flatMap(({ grants }) => grants ?? []);
    const warrant = combined(wakers, setup.warrant);
    await this.openTurn(waker, { ...setup, agent: path, ordinal: agent.turns + 1, warrant, mail });
  }

  /** A turn takes its person, budget and cancellation from the run that woke it. */
  private async openTurn(waker: Run, queued: Omit<EventOf<'run.queued'>, 'type'>): Promise<void> {
    const { workspaceId, personId, conversationId, cap, id: parentId } = waker;
    await this.changes.open({
      ...{ workspaceId, personId, conversationId, cap },
      kind: 'swarm',
      parent: waker,
      queued: { type: 'run.queued', parentId, ...queued },
    });
  }
}

function reportOf({ status, text = '', error }: TurnEnding): string {
  if (status === 'COMPLETED') return text;
  return [`This turn failed: ${error}`, text && `Its output so far:\n${text}`]
    .filter(Boolean)
    .join('\n\n');
}
