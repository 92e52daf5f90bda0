import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Stack } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

/** From the decision on a parked run, through the approved write, to the next token. */
async function timeApproval({ driver, dataDir }: Stack): Promise<number> {
  const file = { path: `${randomUUID()}.txt`, content: 'Approved.' };
  const call = { tool: 'write_file', arguments: file };
  const runId = await driver.send(messageFor({ tokens: 5, steps: 1, call }));
  const [question] = (await driver.asking(runId)).pendingApprovals;
  assert.ok(question);

  let decidedAt: number | undefined;
  let ms = Number.NaN;
  for await (const { type, status } of driver.follow(runId)) {
    if (type === 'ApprovalRequested') {
      decidedAt = performance.now();
      await driver.decide(question.id, true);
    }
    if (type === 'TextDelta' && decidedAt) ms ||= performance.now() - decidedAt;
    if (type === 'RunFinished') assert.equal(status, 'COMPLETED');
  }
  assert.equal(await readFile(join(dataDir, 'workspace', file.path), 'utf8'), file.content);
  return ms;
}

export const approval: Scenario = async (rig, report) => {
  const { stack } = await rig.waggle();
  report.add('Approval to the next token, ms', await rig.repeat(() => timeApproval(stack), 10));
};
