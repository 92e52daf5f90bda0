import { Injectable } from '@nestjs/common';
import { notFound, type RunStatus } from '@waggle/contracts';
import { Database, isId } from '@waggle/platform';
import { OPEN, RUN, type Run } from '../run.js';

/** Finds runs. */
@Injectable()
export class Runs {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<Run> {
    const [run] = isId(id) ? await this.select('id = $1', [id]) : [];
    if (!run) throw notFound('run');
    return run;
  }

  async withKey(workspaceId: string, personId: string, key: string): Promise<Run | undefined> {
    const where = 'workspace_id = $1 AND person_id = $2 AND idempotency_key = $3';
    const [run] = await this.select(where, [workspaceId, personId, key]);
    return run;
  }

  tree({ conversationId, turn }: Run): Promise<Run[]> {
    return this.select('conversation_id = $1 AND turn = $2', [conversationId, turn]);
  }

  openIn(conversationId: string): Promise<Run[]> {
    return this.select(`conversation_id = $1 AND status IN ${OPEN}`, [conversationId]);
  }

  /** A conversation's root runs, newest first. */
  turnsBefore(conversationId: string, turn: number, limit: number): Promise<Run[]> {
    return this.select(
      'conversation_id = $1 AND turn < $2 AND parent_id IS NULL ORDER BY turn DESC LIMIT $3',
      [conversationId, turn, limit],
    );
  }

  /** A person's root runs, newest first. */
  ofPerson(
    of: { workspaceId: string; personId: string; status?: RunStatus | null },
    beforeId: string,
    limit: number,
  ): Promise<Run[]> {
    return this.select(
      `workspace_id = $1 AND person_id = $2 AND parent_id IS NULL AND id < $3
         AND status = coalesce($4, status) ORDER BY id DESC LIMIT $5`,
      [of.workspaceId, of.personId, beforeId, of.status, limit],
    );
  }

  /** Those of a person's sub-agents, which can outlive their roots. */
  openAgentRuns(workspaceId: string, personId: string): Promise<Run[]> {
    return this.select(
      `conversation_id IN (SELECT id FROM conversations WHERE workspace_id = $1 AND owner_id = $2)
         AND kind = 'swarm' AND status IN ${OPEN}`,
      [workspaceId, personId],
    );
  }

  /** Every turn of a conversation's sub-agents, oldest first. */
  agentRuns(conversationId: string): Promise<Run[]> {
    return this.select(`conversation_id = $1 AND kind = 'swarm' ORDER BY first_seq`, [
      conversationId,
    ]);
  }

  private select(where: string, values: unknown[]): Promise<Run[]> {
    return this.database.query<Run>(`SELECT ${RUN} FROM runs WHERE ${where}`, values);
  }
}
