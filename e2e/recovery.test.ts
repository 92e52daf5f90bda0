import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMockProvider, startStack, textOf, until } from '@waggle/testing';
import { Disk } from './chaos/disk.js';
import { lockTable, withRedis } from './chaos/servers.js';

const LEASE_MS = 2000;
const MAX_CRASHES = 3;
const TIME = { toolCalls: [{ tool: 'current_time' }] };
const DONE = { text: 'Done.' };

const disk = new Disk();
/** By message: the replies to its requests, in order. The last one is given from then on. */
const scripts = new Map();
let provider, stack, driver, gateway, router, runner;

const messageOf = ({ messages }) => messages.find(({ role }) => role === 'user').content;
const requestsFor = (message) => provider.requests.filter((body) => messageOf(body) === message);
const lastTold = (message) => requestsFor(message).at(-1).messages.at(-1).content;
const write = (path) => ({
  toolCalls: [{ tool: 'write_file', arguments: { path, content: '!' } }],
});
const rowOf = async (id) => (await stack.sql('SELECT * FROM runs WHERE id = $1', [id]))[0];
const streaming = (id) => driver.events(id, { isLast: ({ type }) => type === 'TextDelta' });

function send(message, ...replies) {
  scripts.set(message, replies);
  return driver.send(message);
}

/** A reply that is not finished until `release`. */
function held(reply) {
  let release;
  const holdAfterText = new Promise((resolve) => (release = resolve));
  return { reply: { ...reply, holdAfterText }, release };
}

/** Gives a run whose approved write_file is held at this call to the file system. */
async function writing(file, call = 'open') {
  const id = await send(file, write(file), DONE);
  const [approval] = (await driver.asking(id)).pendingApprovals;
  const before = disk.count(call, file);
  const release = disk.hold(call, file);
  await driver.decide(approval.id, true);
  await until(() => disk.count(call, file) > before);
  return { id, release };
}

/** A run that waits for a tool looks at its claim whenever that is due to lapse. */
async function outlastLease(id) {
  await driver.when(id, ({ status }) => status === 'WAITING');
  const { epoch } = await rowOf(id);
  await until(async () => (await rowOf(id)).epoch >= epoch + 2);
}

beforeAll(async () => {
  provider = await startMockProvider({
    respond(body) {
      const replies = scripts.get(messageOf(body));
      return replies.length > 1 ? replies.shift() : replies[0];
    },
  });
  stack = await startStack({
    processes: [['gateway'], ['router'], ['tool-runner']],
    nodeArgs: disk.nodeArgs,
    env: {
      ...provider.env,
      ...disk.env,
      WAGGLE_LEASE_MS: String(LEASE_MS),
      WAGGLE_MAX_CRASHES: String(MAX_CRASHES),
      WAGGLE_SWEEP_MS: '100',
      WAGGLE_STREAM_POLL_MS: '500',
      WAGGLE_SERVER_TIMEOUT_MS: '2000',
    },
  });
  ({ driver } = stack);
  [gateway, router, runner] = stack.processes;
}, 120_000);

afterAll(async () => {
  await stack?.stop();
  await provider?.close();
});

describe('a lost worker', () => {
  test('is followed from the last event, even while no tool-runner is up', async () => {
    const cutOff = { text: 'Half of an', stall: true };
    const id = await send('kill', write('kill.txt'), cutOff, DONE);
    const watched = driver.events(id);
    await driver.decide((await driver.asking(id)).pendingApprovals[0].id, true);
    await streaming(id);

    await Promise.all([runner.stop('SIGKILL'), router.restart('SIGKILL')]);
    await driver.when(id, ({ status }) => status === 'WAITING');
    await runner.restart();

    const run = await driver.ended(id);
    expect(run).toMatchObject({ status: 'COMPLETED', answer: 'Done.', usage: { estimated: true } });
    expect(textOf(await watched)).toBe('Done.');
    const [, lost, again, ...more] = requestsFor('kill');
    expect(again.messages).toEqual(lost.messages);
    expect(more).toEqual([]);
    expect(disk.count('open', 'kill.txt')).toBe(1);
  });

  test('writes nothing if it was only frozen, and wakes before its successor has written', async () => {
    const stale = held({ text: 'Stale.', ...write('stale.txt') });
    const id = await send('freeze', stale.reply, DONE);
    await streaming(id);
    router.signal('SIGSTOP');
    stale.release();

    const parts = await lockTable(stack, 'parts');
    const frozen = router;
    router = await stack.spawn(['router']);
    await parts.blocked();
    const before = await rowOf(id);
    // It is thawed, and does all that it still wants to do before it exits.
    await frozen.stop('SIGTERM');
    expect(await rowOf(id)).toMatchObject({ status: 'RUNNING', last_seq: before.last_seq });
    await parts.release();

    expect(await driver.ended(id)).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
    expect(disk.count('lstat', 'stale.txt')).toBe(0);
  });

  test('hands its runs over on SIGTERM, without waiting for their leases', async () => {
    await router.stop();
    const leaving = await stack.spawn(['router'], { WAGGLE_LEASE_MS: '3600000' });
    const id = await send('term', TIME, { text: 'Half of an', stall: true }, DONE);
    const watched = driver.events(id);
    await streaming(id);

    expect((await leaving.stop('SIGTERM')).code).toBe(0);
    expect(await rowOf(id)).toMatchObject({ status: 'QUEUED', crashes: 0 });
    await router.restart();
    expect(textOf(await watched)).toBe('Done.');
    expect(requestsFor('term')).toHaveLength(3);
  });
});

describe('a run that keeps crashing', () => {
  test('fails once its process has died too often', async () => {
    const id = await send('deadly', { text: 'Half of an', stall: true });
    for (let crashes = 1; crashes <= MAX_CRASHES; crashes++) {
      await until(() => requestsFor('deadly').length >= crashes);
      await router.restart('SIGKILL');
    }
    const { status, error } = await driver.ended(id);
    expect(status).toBe('FAILED');
    expect(error).toMatch(/stopped 3 times in a row .*its process died or froze/);
  }, 120_000);

  test('fails with the error that it meets, and fails no run beside it', async () => {
    await stack.sql('ALTER TABLE usage ADD CONSTRAINT unlucky CHECK (input_tokens <> 13)');
    const unlucky = held({ ...DONE, usage: { inputTokens: 13, outputTokens: 1 } });
    const lucky = { ...DONE, holdAfterText: unlucky.reply.holdAfterText };
    const names = ['lucky 1', 'unlucky', 'lucky 2', 'lucky 3'];
    const ids = await Promise.all(
      names.map((name) => send(name, name === 'unlucky' ? unlucky.reply : lucky)),
    );
    await Promise.all(ids.map(streaming));
    unlucky.release();

    const runs = await Promise.all(ids.map((id) => driver.ended(id)));
    expect(runs.map(({ answer }) => answer || null)).toEqual(['Done.', null, 'Done.', 'Done.']);
    expect(runs[1]).toMatchObject({ status: 'FAILED', error: expect.stringContaining('unlucky') });
    expect(names.map((name) => requestsFor(name).length)).toEqual([1, MAX_CRASHES, 1, 1]);
  });
});

describe('the servers', () => {
  test('a job that is wiped from Redis is replaced', async () => {
    router.signal('SIGSTOP');
    const id = await send('wipe', DONE);
    await withRedis(stack, async (redis) => {
      await until(async () => (await redis.keys(`*${id}*`)).length > 0);
      await redis.flushall();
    });
    router.signal('SIGCONT');
    expect(await driver.ended(id)).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
  });

  test('a message that is sent while Redis is down is answered once it is back', async () => {
    await stack.servers.redis.stop('SIGKILL');
    const id = await send('no Redis', DONE);
    await stack.servers.redis.start();
    expect(await driver.ended(id)).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
  });

  test('a restart of NATS delays a tool call, and its subscriber misses nothing', async () => {
    const first = held({ text: 'Looking.', ...TIME });
    const id = await send('no NATS', first.reply, DONE);
    const watched = driver.events(id);
    await streaming(id);
    await stack.servers.nats.stop('SIGKILL');
    first.release();
    await driver.when(id, ({ status }) => status === 'WAITING');
    await stack.servers.nats.start();

    expect(textOf(await watched)).toBe('Looking.\n\nDone.');
    expect(await watched).toContainEqual(
      expect.objectContaining({ tool: 'current_time', ok: true }),
    );
    expect(requestsFor('no NATS')).toHaveLength(2);
  });

  test('PostgreSQL can be down for longer than a lease without a reply or a result lost', async () => {
    const [ending, starting] = await Promise.all([
      writing('outage-1.txt'),
      writing('outage-2.txt', 'lstat'),
    ]);
    const answer = held(DONE);
    const id = await send('outage', answer.reply);
    await streaming(id);
    const watched = Promise.all([id, ending.id, starting.id].map((each) => driver.events(each)));
    await streaming(id);

    await stack.servers.postgres.stop('SIGQUIT');
    [answer, ending, starting].forEach(({ release }) => release());
    await sleep(LEASE_MS);
    await stack.servers.postgres.start();

    expect((await watched).map(textOf)).toEqual(['Done.', 'Done.', 'Done.']);
    expect(requestsFor('outage')).toHaveLength(1);
    for (const file of ['outage-1.txt', 'outage-2.txt']) {
      expect(lastTold(file)).toContain('Created');
      expect(disk.count('open', file)).toBe(1);
    }
  });

  test('lost connections to PostgreSQL do not count as crashes', async () => {
    const approvals = await lockTable(stack, 'approvals');
    const id = await send('flapping', write('flapping.txt'));
    for (let lost = 0; lost < MAX_CRASHES; lost++) {
      await stack.sql('SELECT pg_terminate_backend($1, 30000)', [await approvals.blocked()]);
    }
    await approvals.release();
    const run = await driver.when(id, ({ status }) => ['WAITING', 'FAILED'].includes(status));
    expect(run.pendingApprovals).toHaveLength(1);
  });

  test('an approval survives a restart of everything', async () => {
    const id = await send('patient', write('patient.txt'), DONE);
    const { pendingApprovals } = await driver.asking(id);
    const services = [gateway, router, runner];
    await Promise.all(services.map((each) => each.stop('SIGKILL')));
    await Promise.all(Object.values(stack.servers).map((server) => server.start()));
    await Promise.all(services.map((each) => each.restart()));

    expect((await driver.run(id)).pendingApprovals).toEqual(pendingApprovals);
    await driver.decide(pendingApprovals[0].id, true);
    expect(await driver.ended(id)).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
    expect(disk.count('open', 'patient.txt')).toBe(1);
  });
});

describe('a slow tool', () => {
  test('is not run again when it outlasts a lease, whether it writes or reads', async () => {
    writeFileSync(join(disk.folder, 'notes.txt'), 'The hives are moved in May.');
    const releaseRead = disk.hold('realpath', 'notes.txt');
    const read = { toolCalls: [{ tool: 'read_file', arguments: { path: 'notes.txt' } }] };
    const reading = await send('slow read', read, DONE);
    const slow = await writing('slow.txt');
    await Promise.all([reading, slow.id].map(outlastLease));

    expect(disk.count('realpath', 'notes.txt')).toBe(1);
    expect((await driver.run(slow.id)).pendingApprovals).toEqual([]);
    releaseRead();
    slow.release();
    await Promise.all([reading, slow.id].map((id) => driver.ended(id)));
    expect(lastTold('slow read')).toContain('moved in May');
    expect(lastTold('slow.txt')).toContain('Created slow.txt');
    expect(disk.count('open', 'slow.txt')).toBe(1);
  });

  test('is stopped when its run is cancelled', async () => {
    const roundTrip = async (name) => driver.ended(await send(name, TIME, DONE));
    const { id, release } = await writing('cancelled.txt', 'lstat');
    await driver.cancel(id);
    expect((await driver.ended(id)).status).toBe('CANCELLED');

    await roundTrip('after the cancel');
    release();
    const count = (stage) => disk.count('lstat', 'cancelled.txt', stage);
    await until(() => count('returns') === count('calls'));
    await roundTrip('after the release');
    expect(disk.count('open', 'cancelled.txt')).toBe(0);
  });
});

describe('a write that is cut off', () => {
  const cases = [
    ['HAPPENED', 'A person has confirmed that it took effect', false],
    ['GIVE_UP', 'A person chose not to run it again', false],
    ['RUN_AGAIN', 'Created RUN_AGAIN', true],
  ];
  const runs = {};

  beforeAll(async () => {
    await Promise.all(cases.map(async ([outcome]) => (runs[outcome] = await writing(outcome))));
    await runner.restart('SIGKILL');
    Object.values(runs).forEach(({ release }) => release());
  });

  test.each(cases)('waits for a person, who can say %s', async (outcome, told, runsAgain) => {
    const { id } = runs[outcome];
    const [question] = (await driver.asking(id)).pendingApprovals;
    expect(question).toMatchObject({ kind: 'UNKNOWN_OUTCOME', arguments: { path: outcome } });
    expect(disk.count('open', outcome)).toBe(1);

    await driver.settle(question.id, outcome);
    await expect(driver.settle(question.id, 'RUN_AGAIN')).rejects.toMatchObject({
      code: 'CONFLICT',
    });
    expect((await driver.ended(id)).status).toBe('COMPLETED');
    expect(lastTold(outcome)).toContain(told);
    expect(disk.count('open', outcome)).toBe(runsAgain ? 2 : 1);
    expect(disk.has(outcome)).toBe(runsAgain);
  });

  test('needs nobody after all if its frozen tool-runner comes back with the result', async () => {
    const { id, release } = await writing('late.txt');
    runner.signal('SIGSTOP');
    release();
    await driver.asking(id);
    runner.signal('SIGCONT');

    expect(await driver.ended(id)).toMatchObject({ status: 'COMPLETED', pendingApprovals: [] });
    expect(lastTold('late.txt')).toContain('Created late.txt');
    expect(disk.count('open', 'late.txt')).toBe(1);
  });
});
