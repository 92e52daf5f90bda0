import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  attachFolder,
  makeRepository,
  publishAgent,
  registerCommand,
  tempFolder,
  type MockToolCall,
  type Stack,
} from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

const CALLS = `query ($id: ID!) { run(id: $id) { steps { items { calls { ok result durationMs } } } } }`;

interface Trace {
  steps: { items: { calls: { ok: boolean; result: string; durationMs: number }[] }[] };
}

function filesOf(count: number): Record<string, string> {
  const files = Array.from({ length: count }, (_, at) => {
    const text = `export const value = ${at};\n${`// A line of file ${at}.\n`.repeat(100)}`;
    return [`src/${at % 50}/${at}.js`, text] as const;
  });
  return Object.fromEntries(files);
}

/** One conversation's calls in order, each with whether it needs approval. */
function workloads(name: string): [title: string, call: MockToolCall, asks: boolean][] {
  const path = `${name}/src/0/0.js`;
  const edit = (from: number) => ({
    tool: 'edit_file',
    arguments: { path, old_text: `value = ${from}`, new_text: `value = ${from + 1}` },
  });
  return [
    ['first edit, which makes the worktree', edit(0), true],
    ['later edit', edit(1), true],
    ['git_diff', { tool: 'git_diff', arguments: { path: name } }, false],
    ['registered command', { tool: `cmd_${name}` }, true],
    ['git_commit', { tool: 'git_commit', arguments: { path: name, message: 'Count' } }, true],
  ];
}

/** The time of each call as its trace gives it, which leaves out the wait for approval. */
async function timeConversation({ driver, client }: Stack, profileId: string, name: string) {
  const times: number[] = [];
  let conversationId: string | undefined;
  for (const [, call, asks] of workloads(name)) {
    const message = messageFor({ tokens: 1, steps: 1, call });
    const id = await driver.send(message, { profileId, conversationId });
    for (const approval of asks ? (await driver.asking(id)).pendingApprovals : []) {
      await driver.decide(approval.id, true);
    }
    ({ conversationId } = await driver.ended(id));
    const { run } = await client.query<{ run: Trace }>(CALLS, { id });
    const [made] = run.steps.items.flatMap((step) => step.calls);
    assert.ok(made?.ok, made?.result);
    times.push(made.durationMs);
  }
  return times;
}

export const folders: Scenario = async (rig, report) => {
  const root = tempFolder();
  rig.atEnd(() => rm(root, { recursive: true, force: true }));
  const { stack } = await rig.startWaggle('folders', { env: { WAGGLE_FOLDER_ROOTS: root } });
  const profileId = await publishAgent(stack, 'engineering');
  for (const usual of [500, 5000]) {
    const [name, count] = [`app${usual}`, rig.size(usual)];
    const folderId = await attachFolder(stack, makeRepository(join(root, name), filesOf(count)));
    const command = 'grep -q "value = 2" src/0/0.js';
    await registerCommand(stack, { name, command, folderId, trusted: true });
    const rounds = await rig.repeat(() => timeConversation(stack, profileId, name));
    for (const [index, [title]] of workloads(name).entries()) {
      report.add(
        `Repository of ${usual} files: ${title}, ms`,
        rounds.flatMap((times) => times[index] ?? []),
      );
    }
  }
};
