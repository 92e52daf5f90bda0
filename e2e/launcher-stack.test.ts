import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '@waggle/servers';
import { runCli, startStack, tempFolder } from '@waggle/testing';

let stack;
beforeAll(async () => {
  stack = await startStack({ processes: [['gateway'], ['intake']] });
});
afterAll(() => stack?.stop());

function withPassword(url, password) {
  return Object.assign(new URL(url), { password }).href;
}

test("the fixture's client uploads, subscribes, and throws errors with their code", async () => {
  const { client, workspaceId } = stack;
  const progress = 'subscription ($id: ID!) { fileProgress(fileId: $id) { status } }';
  const id = await client.upload(workspaceId, 'note.txt', 'Bees dance.');
  const statuses = [];
  for await (const data of client.subscribe(progress, { id }))
    statuses.push(data.fileProgress.status);
  expect(statuses.at(-1)).toBe('READY');

  const missing = { code: 'NOT_FOUND' };
  await expect(client.subscribe(progress, { id: workspaceId }).next()).rejects.toMatchObject(
    missing,
  );
  await expect(client.query('{ file(id: "none") { id } }')).rejects.toMatchObject(missing);
  await expect(client.upload(id, 'note.txt', 'Bees dance.')).rejects.toMatchObject(missing);
});

describe('doctor', () => {
  test('passes on working servers, and points out a misspelt setting', async () => {
    const { code, stdout } = await runCli(['doctor'], { env: { ...stack.env, WAGGLE_PROT: '1' } });
    expect(stdout).toMatch(/^ok +PostgreSQL +\d+\.\d+ at 127/m);
    expect(stdout).toMatch(/^ok +Settings .*WAGGLE_PROT$/m);
    expect(code).toBe(0);
  });

  test('names every fault with the setting that mends it, and shows no secret', async () => {
    const secret = 'not-the-secret';
    const { code, stdout, stderr } = await runCli(['doctor'], {
      env: {
        WAGGLE_DATABASE_URL: withPassword(stack.servers.postgres.url, secret),
        WAGGLE_REDIS_URL: withPassword(stack.servers.redis.url, secret),
        WAGGLE_NATS_URL: withPassword(stack.servers.nats.url, secret),
        WAGGLE_PORT: new URL(stack.url).port,
        WAGGLE_WORKSPACE_DIR: join(tempFolder(), 'missing'),
        OPENAI_BASE_URL: `http://127.0.0.1:${await freePort()}/v1`,
        OPENAI_API_KEY: secret,
        WAGGLE_MODEL: 'any',
      },
    });
    expect(stdout.match(/^FAULT.*/gm)).toEqual([
      expect.stringMatching(/PostgreSQL.*password.*WAGGLE_DATABASE_URL/),
      expect.stringMatching(/Redis.*password.*WAGGLE_REDIS_URL/),
      expect.stringMatching(/NATS.*Authorization.*WAGGLE_NATS_URL/),
      expect.stringMatching(/Port.*taken.*WAGGLE_PORT/),
      expect.stringMatching(/Workspace folder.*WAGGLE_WORKSPACE_DIR/),
      expect.stringMatching(/Model/),
    ]);
    expect(stdout + stderr).not.toContain(secret);
    expect(code).toBe(1);
  });

  test('stops at a bad setting', async () => {
    const { code, stdout } = await runCli(['doctor'], { env: { WAGGLE_REDIS_URL: 'localhost' } });
    expect(stdout).toMatch(/^FAULT +Settings +WAGGLE_REDIS_URL must be a URL.*\n$/);
    expect(code).toBe(1);
  });
});

test.each(['junk', 'REDIS0009\x00', 'REDIS9999'])(
  'Redis starts despite the dump %j',
  async (dump) => {
    await stack.servers.redis.stop();
    writeFileSync(join(stack.dataDir, 'servers', 'redis', 'dump.rdb'), dump);
    await expect(stack.servers.redis.start()).resolves.toBeUndefined();
  },
);

describe('serve', () => {
  test('a gateway prints the set-up link, and comes back on its port', async () => {
    const [gateway] = stack.processes;
    const { pid } = gateway;
    expect(gateway.logs()).toContain(`${stack.url}/setup#`);
    await gateway.restart('SIGKILL');
    expect(gateway.pid).not.toBe(pid);
    const { viewer } = await stack.client.query('{ viewer { workspaces { id } } }');
    expect(viewer.workspaces).toEqual([{ id: stack.workspaceId }]);
  });

  test.each([
    ['postgres', 'WAGGLE_DATABASE_URL'],
    ['redis', 'WAGGLE_REDIS_URL'],
    ['nats', 'WAGGLE_NATS_URL'],
  ])('says in one line that %s is down', async (name, setting) => {
    const server = stack.servers[name];
    const { url } = server;
    await server.stop('SIGKILL');
    const { code, stderr } = await runCli(['serve', 'intake'], { env: stack.env });
    await server.start();
    expect(stderr).toMatch(new RegExp(`^Cannot use .*${setting}\\.\\n$`));
    expect(code).toBe(1);
    expect(server.url).toBe(url);
  });

  test('ends with 0 on SIGTERM', async () => {
    const results = await Promise.all(stack.processes.map((each) => each.stop()));
    expect(results.map(({ code }) => code)).toEqual([0, 0]);
  });
});
