import { Injectable } from '@nestjs/common';
import { byPath, WaggleError, type Envelope, type SwarmMode } from '@waggle/contracts';
import { Database, type Sql } from '@waggle/platform';
import { Transactions } from '../journal/transaction.js';
import type { Run } from '../run.js';
import { Endings } from '../waking/endings.js';
import { AgentTree } from './agent-tree.js';
import { AGENT, inMesh, type Agent, type TurnEnding } from './agent.js';
import { Mailbox } from './mailbox.js';

export type AgentRecord = Agent & { ending: TurnEnding | null };

/** A conversation's sub-agents and their mail, as others see them. */
@Injectable()
export class Agents {
  constructor(
    private readonly database: Database,
    private readonly transactions: Transactions,
    private readonly endings: Endings,
  ) {}

  /** By path. */
  async of(conversationId: string, sql: Sql = this.database): Promise<AgentRecord[]> {
    const agents = await sql.query<AgentRecord>(
      `SELECT ${AGENT}, ending FROM agents WHERE conversation_id = $1`,
      [conversationId],
    );
    return agents.sort(byPath);
  }

  async get(
    conversationId: string,
    path: string,
    sql: Sql = this.database,
  ): Promise<AgentRecord | undefined> {
    const [agent] = await sql.query<AgentRecord>(
      `SELECT ${AGENT}, ending FROM agents WHERE conversation_id = $1 AND path = $2`,
      [conversationId, path],
    );
    return agent;
  }

  async hasMail({ conversationId, agent }: Run): Promise<boolean> {
    return (await new Mailbox(this.database, conversationId, agent).size()) > 0;
  }

  /** All that no recipient has read yet, oldest first. */
  async unreadMail(conversationId: string): Promise<Envelope[]> {
    const rows = await this.database.query<{ envelope: Envelope }>(
      'SELECT envelope FROM agent_mail WHERE conversation_id = $1 ORDER BY id',
      [conversationId],
    );
    return rows.map(({ envelope }) => envelope);
  }

  /** Ends one turn, and leaves what it has started. */
  interrupt(tree: AgentTree, run: Run): Promise<void> {
    return this.endings.cancel(tree.changes, [run]);
  }

  /** It holds from the conversation's next turn. */
  setMode(conversationId: string, mode: SwarmMode): Promise<void> {
    return this.transactions.run(async (changes) => {
      const tree = await AgentTree.lock(changes, conversationId);
      const working = tree.agents.filter((agent) => inMesh(agent) && tree.runOf(agent.path));
      if (mode !== 'MESH' && working.length > 0) {
        const paths = working.map(({ path }) => path).join(', ');
        const message = `The mesh still has work (${paths}). Wait for it or stop it, and then change the mode.`;
        throw new WaggleError('CONFLICT', message);
      }
      await changes.sql.query('UPDATE conversations SET swarm = $2 WHERE id = $1', [
        conversationId,
        mode,
      ]);
    });
  }
}
