import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { attachFolder, publishAgent, putFiles, registerCommand, until } from '@waggle/testing';
import { openFolder, refusingBubblewrap, whyNoBubblewrap } from '../bubblewrap.js';
import { call, CANARY, failed, KEY, useSite, worked } from './site.js';

const refusal = await whyNoBubblewrap();
if (refusal) process.stderr.write(`\nCOMMANDS ARE TESTED ONLY UNCONFINED HERE: ${refusal}\n\n`);

const toolchain = putFiles(openFolder(), { 'bin/own-tool': '#!/bin/sh\necho Found on the PATH\n' });
chmodSync(join(toolchain, 'bin/own-tool'), 0o755);
const PATH = `${toolchain}/bin:${process.env.PATH}`;
const refusing = refusingBubblewrap(PATH);
const root = openFolder();
const site = useSite({
  processes: [['gateway', 'router']],
  env: {
    WAGGLE_COMMAND_OUTPUT_CHARS: '500',
    WAGGLE_COMMAND_MEMORY_MB: '512',
    WAGGLE_COMMAND_FILE_MB: '2',
    WAGGLE_LEASE_MS: '2000',
    WAGGLE_FOLDER_ROOTS: root,
    PATH,
  },
});
const TOKEN = { name: 'API_TOKEN', value: 'hunter2-hunter2' };
let runner;
let made = 0;

async function useRunner(env) {
  await runner?.stop();
  runner = await site.stack.spawn(['tool-runner'], env);
}

async function register(command, more, secrets) {
  const input = {
    name: `c${++made}`,
    description: 'Runs.',
    risk: 'WRITE',
    capability: 'test',
    command,
    trusted: true,
    ...more,
  };
  const id = await registerCommand(site.stack, input, secrets);
  const update = (changes, given) =>
    site.stack.client.query(
      `mutation ($id: ID!, $input: CommandInput!, $given: [CommandSecretInput!]) {
        updateCommand(id: $id, input: $input, secrets: $given) { secretNames }
      }`,
      { id, input: { ...input, ...changes }, given },
    );
  return { update, use: call(`cmd_${input.name}`) };
}

const runOnce = async (...given) => (await site.run([(await register(...given)).use])).results[0];

/** Starts a command that sleeps, in the background too, for a time that no other process does. */
async function startSleeping() {
  const seconds = `600.${randomInt(1e9)}`;
  const sleepers = () =>
    readdirSync('/proc').filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8') === `sleep\0${seconds}\0`;
      } catch {
        return false;
      }
    }).length;
  const id = await site.send([(await register(`sleep ${seconds} & sleep ${seconds}`)).use]);
  const { driver } = site.stack;
  await driver.decide((await driver.asking(id)).pendingApprovals[0].id, true);
  await until(() => sleepers() === 2);
  return { id, sleepers };
}

describe('registering', () => {
  beforeAll(() => useRunner());

  test.each([
    [{ risk: 'READ' }, 'always needs approval'],
    [{ capability: 'nothing' }, 'choose one of the packs'],
    [{ name: 'two words' }, 'name:'],
    [{ command: 'echo \u202Eko' }, 'control characters'],
    [{ timeoutSeconds: 100_000 }, 'at most 3600 s'],
    [{ folderId: 'missing' }, 'no such folder'],
  ])('refuses %j', (given, cause) => expect(register('true', given)).rejects.toThrow(cause));

  test('its pack grants it, no-release denies deploys, and it takes no arguments', async () => {
    const { use } = await register('echo Ran', { name: 'unit' });
    const ship = await register('echo Shipped', {
      name: 'ship',
      capability: 'deploy',
      risk: 'EXTERNAL',
    });
    const sly = await register('echo Shipped', { name: 'deploy-now' });
    const { results } = await site.run([[call(use.tool, { flags: '; id' }), ship.use, sly.use]]);
    expect(results).toEqual(['arguments are wrong', 'no-release', 'no-release'].map(failed));
    expect(site.offered().filter((name) => name.startsWith('cmd_'))).toEqual(['cmd_unit']);

    const profileId = await publishAgent(site.stack, 'operations');
    expect((await site.run([ship.use, use], { profileId })).results).toEqual([
      worked('Shipped'),
      failed('No pack'),
    ]);
  });

  test('one that changes after it was approved does not run, under an allowance either', async () => {
    const { driver } = site.stack;
    const { use, update } = await register('echo First');
    const id = await site.send([use, use]);
    const [{ id: approval, preview }] = (await driver.asking(id)).pendingApprovals;
    expect(preview).toMatch(/^\$ echo First\n/);
    await update({ command: 'echo Second' });
    await driver.decide(approval, true, { allow: true });
    const changed = failed('changed after it was approved');
    expect((await site.finish(id)).results).toEqual([changed, changed]);
    expect((await site.run([use])).results).toEqual([worked('Second')]);
  });

  test('secrets are stored encrypted, and no changed command inherits them', async () => {
    const { use, update } = await register('echo ${#API_TOKEN}', {}, [TOKEN]);
    await update({ description: 'Reworded.' });
    expect((await site.run([use])).told[0]).toMatch(/\n15$/);
    for (const change of [{ command: 'env' }, { network: true }, { capability: 'read' }]) {
      await expect(update(change)).rejects.toThrow('Enter the value of API_TOKEN');
    }
    await update({ network: true }, [TOKEN]);
    const stored = await site.stack.sql(
      'SELECT t::text FROM registered_commands t UNION SELECT t::text FROM audit_entries t',
    );
    expect(JSON.stringify(stored)).toContain('command.changed');
    expect(JSON.stringify(stored) + site.stack.logs()).not.toContain(TOKEN.value);

    await site.stack.sql(
      "UPDATE registered_commands SET command = 'env' WHERE command LIKE '%API_TOKEN%'",
    );
    expect((await site.run([use])).results).toEqual([failed('cannot be decrypted')]);
  });
});

describe.each(refusal ? ['unconfined'] : ['confined', 'unconfined'])('%s', (kind) => {
  const start = () => useRunner(kind === 'confined' ? {} : refusing);
  beforeAll(start);

  test("it gets the host's programs and its secrets, masked, and nothing else of the service", async () => {
    const { told } = await runOnce(
      'own-tool; echo $API_TOKEN $SERVICE_PASSWORD >&2; echo $API_TOKEN | base64',
      {},
      [TOKEN],
    );
    expect(told).toMatch(/Found on the PATH\n\[secret\]\n\[secret\]Cg==$/);
  });

  test('it works in a copy of its folder, without the secret files', async () => {
    const path = putFiles(join(root, kind), { 'a.txt': 'Open', '.env': CANARY, deploy: KEY });
    const folderId = await attachFolder(site.stack, path);
    const { told } = await runOnce('grep -r . .; rm a.txt && echo Removed', { folderId });
    expect(told).toMatch(/^Exit code 0\.[^]*\n\.\/a\.txt:Open\nRemoved$/);
    expect(told).not.toContain(CANARY);
    expect(existsSync(join(path, 'a.txt'))).toBe(true);
  });

  test('it finds the packages that are installed in its folder', async () => {
    const files = {
      'web/a.js': 'require("dep")',
      'web/node_modules/dep.js': 'console.log("Lent")',
    };
    const folderId = await attachFolder(site.stack, putFiles(join(root, `${kind}-app`), files));
    expect(await runOnce('node web/a.js', { folderId })).toEqual(worked('Lent'));
  });

  test('its output keeps its end, and its time is bounded', async () => {
    const { ok, told } = await runOnce('seq 200000; exit 3');
    expect([ok, told.length < 700]).toEqual([false, true]);
    expect(told).toMatch(/Exit code 3\.[^]*Only the end[^]*199999\n200000$/);
    const slow = await runOnce('echo Begun; sleep 100', { timeoutSeconds: 1 });
    expect(slow.told).toMatch(/time limit is 1 s[^]*Begun/);
  });

  test('its memory and its files are bounded', async () => {
    const hog = await register(`awk 'BEGIN { s = "x"; for (i = 0; i < 30; i++) s = s s }'`);
    const writer = await register('head -c 3000000 /dev/zero > big');
    const small = await register('head -c 2000000 /dev/zero > small');
    expect((await site.run([[hog.use, writer.use, small.use]])).results).toEqual([
      failed('512 MB (WAGGLE_COMMAND_MEMORY_MB)'),
      failed('2 MB (WAGGLE_COMMAND_FILE_MB)'),
      worked(),
    ]);
  });

  test('it stops with its run', async () => {
    const { id, sleepers } = await startSleeping();
    await site.stack.driver.cancel(id);
    await until(() => sleepers() === 0);
  });

  test('it stops with its tool-runner, and then a person decides', async () => {
    const { id, sleepers } = await startSleeping();
    await runner.stop('SIGKILL');
    await until(() => sleepers() === 0);
    await start();
    const { pendingApprovals } = await site.stack.driver.asking(id);
    expect([pendingApprovals[0].kind, sleepers()]).toEqual(['UNKNOWN_OUTCOME', 0]);
    await site.stack.driver.cancel(id);
  });

  if (kind === 'confined') {
    test('it has the network only if it is given it, and none of the files around', async () => {
      const listener = createServer((socket) => socket.end('Connected'));
      await once(listener.listen(0, '127.0.0.1'), 'listening');
      const command = `node -e "net.connect(${listener.address().port}, '127.0.0.1').pipe(process.stdout)"`;
      try {
        expect((await runOnce(command)).ok).toBe(false);
        expect(await runOnce(command, { network: true })).toEqual(worked('Connected'));
      } finally {
        listener.close();
      }
      expect(await runOnce(`ls ${root} || ls ${site.root}`)).toEqual(failed('No such file'));
    });
  } else {
    test('only a trusted command is offered, and its approval says how it runs', async () => {
      const [trusted, other] = [await register('true'), await register('true', { trusted: false })];
      const { results, previews } = await site.run([trusted.use, other.use]);
      expect(results).toEqual([worked(), failed('There is no tool')]);
      expect(previews).toEqual([expect.stringContaining('UNCONFINED')]);
    });
  }
});
