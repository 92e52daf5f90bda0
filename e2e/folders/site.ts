import { chmodSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { publishAgent, startMockProvider, startStack, tempFolder } from '@waggle/testing';

/** Stands in every file and variable that no tool may show. */
export const CANARY = 'canary';
export const KEY = `-----BEGIN OPENSSH PRIVATE KEY-----\n${CANARY}\n`;

/** A project whose test fails, for two reasons. */
export const PROJECT = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node test.js' } }),
  'sum.js': 'export const start = 1;\nexport const sum = (a, b) => a - b;\n',
  'test.js': `import assert from 'node:assert';
import { start, sum } from './sum.js';
assert.equal(sum(2, 3), 5, 'sum is wrong');
assert.equal(start, 0, 'start is wrong');
console.log('All is well');
`,
};

export const call = (tool, given = {}) => ({ tool, arguments: given });
export const read = (path) => call('read_file', { path });
export const write = (path, content) => call('write_file', { path, content });
export const edit = (path, old_text, new_text) => call('edit_file', { path, old_text, new_text });

/** Empty, by its real path, and open to PostgreSQL's account. */
export function newFolder() {
  const folder = realpathSync(tempFolder());
  chmodSync(folder, 0o755);
  return folder;
}

/** One stack whose data folder lies under its one root, with an engineering agent. */
export function useSite({ env, processes } = {}) {
  const outside = newFolder();
  const site = {
    outside,
    root: join(outside, 'root'),

    /** Has the model take these steps, each a call or a list of them. Gives the run's id. */
    send(steps, sending) {
      const replies = steps.map((step) => ({ toolCalls: [step].flat() }));
      let taken = 0;
      site.model.respondWith(() => replies[taken++] ?? { text: 'Done.' });
      return site.stack.driver.send('Go on.', { profileId: site.engineer, ...sending });
    },

    /** Approves all that the run asks for. For each call: whether it worked, and what the model got. */
    async finish(id) {
      const { driver } = site.stack;
      const previews = [];
      const isOver = ({ status }) => !['QUEUED', 'RUNNING', 'WAITING'].includes(status);
      let run;
      do {
        run = await driver.when(id, (seen) => isOver(seen) || seen.pendingApprovals.length > 0);
        for (const approval of run.pendingApprovals) {
          previews.push(approval.preview);
          await driver.decide(approval.id, true);
        }
      } while (!isOver(run));
      expect(run).toMatchObject({ status: 'COMPLETED' });
      const calls = (await driver.steps(id)).flatMap((step) => step.calls);
      const results = calls.map(({ ok, result, sourceNumbers }) => {
        const sources = run.sources.filter(({ number }) => sourceNumbers.includes(number));
        return { ok, told: [result, ...sources.map(({ text }) => text)].join('\n') };
      });
      const told = results.map((result) => result.told);
      return { results, told, previews, conversationId: run.conversationId };
    },

    run: async (steps, sending) => site.finish(await site.send(steps, sending)),

    offered: () => site.model.requests.at(-1).tools.map((tool) => tool.function.name),

    async worktrees(id) {
      const { conversation } = await site.stack.client.query(
        `query ($id: ID!) { conversation(id: $id) {
          worktrees { folderName branch commits patchUrl files { path change withheld } }
        } }`,
        { id },
      );
      return conversation.worktrees;
    },

    async patch({ patchUrl }) {
      const headers = { authorization: `Bearer ${site.stack.token}` };
      const response = await fetch(site.stack.url + patchUrl, { headers });
      expect(response.status).toBe(200);
      return Buffer.from(await response.arrayBuffer());
    },
  };

  beforeAll(async () => {
    mkdirSync(site.root);
    site.model = await startMockProvider();
    site.stack = await startStack({
      processes,
      env: {
        ...site.model.env,
        WAGGLE_FOLDER_ROOTS: site.root,
        WAGGLE_DATA_DIR: join(site.root, 'data'),
        WAGGLE_MAX_STEPS: '40',
        SERVICE_PASSWORD: CANARY,
        ...env,
      },
    });
    site.engineer = await publishAgent(site.stack, 'engineering');
  }, 180_000);

  afterAll(async () => {
    await site.stack?.stop();
    await site.model?.close();
  });
  return site;
}

/** A call that failed, or worked, and told the model this. */
export const failed = (text) => ({ ok: false, told: expect.stringContaining(text) });
export const worked = (text = '') => ({ ok: true, told: expect.stringContaining(text) });
