import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { identify, isAlive, pidOf, readIfPresent } from '@waggle/servers';
import {
  ApiClient,
  CliProcess,
  runCli,
  runSql,
  seedDataFolder,
  tempFolder,
  until,
} from '@waggle/testing';

const SERVERS = ['postgres', 'redis', 'nats'];
const SETUP_LINK = /(http:\S+)\/setup#(\S+)/;
const running = [];

afterAll(() => Promise.all(running.map((cli) => cli.stop())));

function launch(dataDir, env = {}) {
  const cli = new CliProcess(['start'], {
    env: { WAGGLE_DATA_DIR: dataDir, WAGGLE_PORT: '0', ...env },
  });
  running.push(cli);
  return cli;
}

async function start(dataDir) {
  const cli = launch(dataDir);
  await cli.ready();
  return cli;
}

const recordOf = (dataDir, name) => join(dataDir, 'servers', `${name}.process`);
const serversOf = (dataDir) => SERVERS.map((name) => readIfPresent(recordOf(dataDir, name)));
const addressOf = (dataDir) => JSON.parse(readFileSync(join(dataDir, 'instance.json'), 'utf8'));

async function usernameIn(dataDir) {
  const { url, token } = addressOf(dataDir);
  return (await new ApiClient(url, token).query('{ viewer { username } }')).viewer.username;
}

function databaseUrl(dataDir) {
  const read = (...path) => readFileSync(join(dataDir, 'servers', ...path), 'utf8');
  const port = read('postgres', 'data', 'postmaster.pid').split('\n')[3];
  return `postgresql://waggle:${read('postgres.password')}@127.0.0.1:${port}/postgres`;
}

function expectOneLine(result, pattern) {
  expect(result).toMatchObject({ code: 1, stdout: '' });
  expect(result.stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(pattern)]);
}

describe('the life of one data folder', () => {
  const dataDir = join(tempFolder(), 'my data');
  let cli;

  test('the first start prints a link that creates the admin', async () => {
    cli = await start(dataDir);
    const [, url, code] = SETUP_LINK.exec(cli.stdout);
    await new ApiClient(url).query(
      'mutation ($code: String!) { completeSetup(code: $code, username: "ada", password: "a long passphrase") { token } }',
      { code },
    );
    expect(await usernameIn(dataDir)).toBe('ada');
    expect(cli.stderr).toMatch(/offline/i);
  });

  test('credentials are private, and PostgreSQL demands its own', async () => {
    for (const path of ['.', 'instance.json', 'servers']) {
      expect(statSync(join(dataDir, path)).mode & 0o077).toBe(0);
    }
    expect(statSync(join(dataDir, 'servers', 'postgres', 'data')).uid).not.toBe(0);
    const guess = Object.assign(new URL(databaseUrl(dataDir)), { password: 'guess' });
    await expect(runSql(guess.href, 'SELECT 1')).rejects.toThrow(/password authentication failed/);
  });

  test('a second start in the folder is refused, and harms nothing', async () => {
    expectOneLine(
      await launch(dataDir).exited,
      `in use by another Waggle \\(process ${cli.pid}, at http`,
    );
    expect(await usernameIn(dataDir)).toBe('ada');
  });

  test('another instance runs beside it, and SIGHUP stops only that one', async () => {
    const otherDir = join(tempFolder(), 'data');
    await seedDataFolder(otherDir);
    const other = await start(otherDir);
    const servers = serversOf(otherDir);
    expect(await usernameIn(otherDir)).toBe('admin');
    expect((await other.stop('SIGHUP')).code).toBe(0);
    expect(servers.filter(isAlive)).toEqual([]);
    expect(await usernameIn(dataDir)).toBe('ada');
  });

  test('servers that die come back where the services find them', async () => {
    const before = serversOf(dataDir);
    for (const id of before) process.kill(pidOf(id), 'SIGKILL');
    await until(() => serversOf(dataDir).every((id) => id && !before.includes(id)));
    await until(async () => (await fetch(`${addressOf(dataDir).url}/readyz`)).ok);
    expect(cli.stderr).toContain('PostgreSQL stopped unexpectedly');
  });

  test('doctor finds the running instance well', async () => {
    const { code, stdout } = await runCli(['doctor'], { env: { WAGGLE_DATA_DIR: dataDir } });
    expect(stdout).toContain(`Waggle is ready at ${addressOf(dataDir).url}`);
    expect(code).toBe(0);
  });

  test('Ctrl-C leaves nothing behind, even when it arrives twice', async () => {
    const servers = serversOf(dataDir);
    cli.signal('SIGINT');
    await cli.waitFor(/Stopping/);
    const { code, stderr } = await cli.stop('SIGINT');
    expect(code).toBe(0);
    expect(stderr).toMatch(/Stopping\n$/);
    expect(servers.filter(isAlive)).toEqual([]);
    expect(existsSync(join(dataDir, 'instance.json'))).toBe(false);
  });

  test('a later start has the data, and prints no link', async () => {
    cli = await start(dataDir);
    expect(cli.stdout).not.toMatch(SETUP_LINK);
    expect(await usernameIn(dataDir)).toBe('ada');
  });

  test('after kill -9 the next start replaces the servers that survived', async () => {
    const survivors = serversOf(dataDir);
    await cli.stop('SIGKILL');
    expect(survivors.filter(isAlive)).toHaveLength(3);
    cli = await start(dataDir);
    expect(survivors.filter(isAlive)).toEqual([]);
    expect(await usernameIn(dataDir)).toBe('ada');
  });

  test('after kill -9 of everything it recovers, and spares a process that has an old pid', async () => {
    const servers = serversOf(dataDir);
    await cli.stop('SIGKILL');
    for (const id of servers) process.kill(pidOf(id), 'SIGKILL');
    await until(() => !servers.some(isAlive));

    const bystander = spawn('sleep', ['600']);
    try {
      const reuse = (text) => text.replace(/^\d+/, bystander.pid);
      const postmaster = join(dataDir, 'servers', 'postgres', 'data', 'postmaster.pid');
      for (const file of [postmaster, ...SERVERS.map((name) => recordOf(dataDir, name))]) {
        writeFileSync(file, reuse(readFileSync(file, 'utf8')));
      }
      writeFileSync(join(dataDir, 'lock', reuse(servers[0])), '');

      cli = await start(dataDir);
      expect(await usernameIn(dataDir)).toBe('ada');
      expect(identify(bystander.pid)).toBeDefined();
    } finally {
      bystander.kill();
    }
  });

  test('a database from a newer Waggle is refused, and its servers are stopped', async () => {
    await runSql(
      databaseUrl(dataDir),
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
       VALUES ('later', 'unknown', '99990101000000_later', now())`,
    );
    await cli.stop();
    const { code, stderr } = await launch(dataDir).exited;
    expect(code).toBe(1);
    expect(stderr).toMatch(/99990101000000_later.*or a newer one\.\n$/);
    expect(serversOf(dataDir)).toEqual([undefined, undefined, undefined]);
  });
});

test('a signal in the middle of the first start leaves no server', async () => {
  const dataDir = join(tempFolder(), 'data');
  const cli = launch(dataDir);
  const seen = await until(() => serversOf(dataDir).find(Boolean));
  expect((await cli.stop()).code).toBe(0);
  expect(isAlive(seen)).toBe(false);
  expect(serversOf(dataDir)).toEqual([undefined, undefined, undefined]);
});

describe('a start that cannot work says why in one line', () => {
  test.each([[['start']], [['serve', 'gateway']]])('a taken port, for %j', async (args) => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    const result = await runCli(args, { env: { WAGGLE_PORT: String(port) } });
    server.close();
    expectOneLine(result, `Port ${port} on 127.0.0.1 is taken.*WAGGLE_PORT`);
  });

  test('a bad setting', async () => {
    const result = await runCli(['start'], { env: { WAGGLE_PORT: 'eighty' } });
    expectOneLine(result, /^WAGGLE_PORT must be a whole number/);
  });

  test('a bad setting in .env', async () => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, '.env'), '\uFEFFWAGGLE_LOG_LEVEL=loud\r\n');
    expectOneLine(await runCli(['start'], { cwd }), /^WAGGLE_LOG_LEVEL must be one of/);
  });

  test('a data folder that is a file', async () => {
    const file = join(tempFolder(), 'file');
    writeFileSync(file, '');
    expectOneLine(await launch(file).exited, /^Cannot use the data folder.*WAGGLE_DATA_DIR/);
  });

  test('serve without servers', async () => {
    expectOneLine(await runCli(['serve', 'router']), /^WAGGLE_DATABASE_URL is not set/);
  });
});
