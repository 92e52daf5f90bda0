import assert from 'node:assert/strict';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { hashOf, type AuditEntry } from '@waggle/access/audit-file';
import { newId } from '@waggle/platform';
import { runCli, type ApiClient, type Stack } from '@waggle/testing';
import { peakMebibytes } from '../measure/processes.js';
import type { Scenario } from './scenario.js';

const SIZES = [100_000, 1_000_000];
const BATCH = 10_000;
const CALLS_PER_CONVERSATION = 10;

const FILL = `
  INSERT INTO audit_entries
    (chain, seq, at, actor_id, actor, action, subject, conversation_id, details, hash)
  SELECT * FROM json_to_recordset($1) AS entry(chain uuid, seq int, at timestamptz, "actorId" uuid,
    actor text, action text, subject text, "conversationId" uuid, details text, hash text)`;

const PAGE = `query ($workspaceId: ID!, $filter: AuditFilter) {
  auditLog(workspaceId: $workspaceId, filter: $filter) { items { seq action subject details } }
}`;
const VERIFY =
  'query ($workspaceId: ID!) { verifyAuditLog(workspaceId: $workspaceId) { entries } }';

/** Adds tool calls in other people's conversations, chained as Waggle would. Gives the length. */
async function grow(stack: Stack, size: number): Promise<number> {
  const chain = stack.workspaceId;
  const heads = 'SELECT seq, hash FROM audit_heads WHERE chain = $1';
  let [{ seq, hash } = { seq: 0, hash: '' }] = await stack.sql<AuditEntry>(heads, [chain]);
  const call = { chain, actorId: newId(), actor: 'someone', action: 'tool.started' };
  let conversationId = newId();
  while (seq < size) {
    const batch = Array.from({ length: Math.min(BATCH, size - seq) }, () => {
      if (++seq % CALLS_PER_CONVERSATION === 0) conversationId = newId();
      const details = JSON.stringify({ runId: newId(), arguments: hash, manifest: hash });
      const entry = {
        ...call,
        seq,
        at: new Date(),
        subject: 'write_file',
        conversationId,
        details,
      };
      hash = hashOf(entry, hash);
      return { ...entry, hash };
    });
    await stack.sql(FILL, [JSON.stringify(batch)]);
  }
  await stack.sql('UPDATE audit_heads SET seq = $2, hash = $3 WHERE chain = $1', [
    chain,
    seq,
    hash,
  ]);
  return seq;
}

/** The small heaps make it fail if memory grows with the log. */
export const audit: Scenario = async (rig, report) => {
  const { stack, services } = await rig.startWaggle('Waggle', {
    processes: [['gateway']],
    nodeArgs: ['--max-old-space-size=192'],
  });
  const { workspaceId } = stack;
  const member = await stack.join();
  const file = join(stack.dataDir, 'audit.jsonl');

  async function pageLength(client: ApiClient, filter?: object): Promise<number> {
    type Log = { auditLog: { items: unknown[] } };
    return (await client.query<Log>(PAGE, { workspaceId, filter })).auditLog.items.length;
  }

  for (const size of SIZES) {
    const entries = await grow(stack, rig.size(size));
    const of = `Audit, ${size.toLocaleString('en')} entries`;
    async function time(what: string, work: () => Promise<void>) {
      const times = await rig.repeat(async () => {
        const began = performance.now();
        await work();
        return performance.now() - began;
      });
      report.add(`${of}: ${what}, ms`, times);
    }

    await time('newest page', async () => {
      assert.equal(await pageLength(stack.client), Math.min(entries, 50));
    });
    await time('search to the end', async () => {
      assert.equal(await pageLength(stack.client, { text: member.username }), 1);
    });
    await time("a member's page, to the end", async () => {
      assert.equal(await pageLength(member.client), 1);
    });
    await time('verify', async () => {
      assert.deepEqual(await stack.client.query(VERIFY, { workspaceId }), {
        verifyAuditLog: { entries },
      });
    });
    await time('export', async () => {
      const headers = { authorization: `Bearer ${stack.token}` };
      const { body } = await fetch(`${stack.url}/api/workspaces/${workspaceId}/audit`, { headers });
      await pipeline(body ?? [], createWriteStream(file));
    });
    await time('verify the file', async () => {
      const nodeArgs = ['--max-old-space-size=64'];
      const { code, stderr } = await runCli(['audit', 'verify', '--file', file], { nodeArgs });
      assert.equal(code, 0, stderr);
    });
    report.add(`${of}: gateway's peak memory, MiB`, [peakMebibytes(services)]);
  }
};
