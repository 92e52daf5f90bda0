import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ApiClient, Driver, startStack, textOf } from '@waggle/testing';
import { call, calls, contents, FILES, plan, read, useScene, write } from './scene.js';

const scene = useScene();
const exists = (name) => existsSync(join(scene.folder, name));

/** The second turn of a conversation: an allowed write, a failed attempt, a task and an answer. */
let run;
let steps;

beforeAll(async () => {
  const { driver, model } = scene;
  model.script(calls(read('notes.txt')), { text: 'Bees dance [1].' });
  const first = await driver.ask('Read my notes', { files: { 'notes.txt': 'Bees dance.' } });
  model.script(
    { thinking: 'Write first.', ...calls(write('out.md'), read('missing.md')) },
    { status: 500, message: 'Hiccup.' },
    plan({ name: 'money', goal: 'Find the budget.' }),
    calls(read('budget.md')),
    { text: '18,000 euros [2].' },
    { text: `${FILES['budget.md']} [2]` },
  );
  const id = await driver.send('Write and plan', { conversationId: first.conversationId });
  await driver.decide((await driver.asking(id)).pendingApprovals[0].id, true, { allow: true });
  run = await driver.ended(id);
  steps = await driver.steps(id);
  await scene.expectExactTrace(first, run);
  rmSync(join(scene.folder, 'out.md'));
  model.requests.length = 0;
});

async function pages(field, selection, extra = '') {
  const query = `query ($id: ID!, $after: String) {
    run(id: $id) { page: ${field}(first: 2, after: $after${extra}) { items { ${selection} } next } }
  }`;
  const items = [];
  let after;
  do {
    const { page } = (await scene.stack.client.query(query, { id: run.id, after })).run;
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

describe('a trace', () => {
  test('shows each round with its goal, decision, calls and results', () => {
    expect(steps).toMatchObject([
      {
        goal: 'Write and plan',
        model: 'mock',
        thinking: 'Write first.',
        failed: true,
        calls: [{ tool: 'write_file', ok: true }, { ok: false }],
        reply: { finish: 'stop', toolCalls: [{ tool: 'write_file' }, { tool: 'read_file' }] },
      },
      { failed: true, error: expect.stringContaining('Hiccup'), reply: null },
      { agent: '/root', failed: false, calls: [{ tool: 'run_tasks', ok: true }] },
      { agent: '/root/money', goal: 'Find the budget.', calls: [{ sourceNumbers: [2] }] },
      { agent: '/root/money', text: '18,000 euros [2].' },
      { agent: '/root', text: run.answer },
    ]);
    const input = steps.reduce((sum, { usage }) => sum + usage.inputTokens, 0);
    expect(input).toBe(run.usage.inputTokens);
  });

  test('gives a call that waits for tasks at least their time', async () => {
    const timed = await pages('steps', 'durationMs calls { durationMs }');
    const ofTask = timed[3].durationMs + timed[4].durationMs;
    expect(timed[2].calls[0].durationMs).toBeGreaterThanOrEqual(Math.max(ofTask, 1));
  });

  test('comes in pages, of steps, of failures and of events', async () => {
    const ids = steps.map(({ id }) => ({ id }));
    expect(await pages('steps', 'id')).toEqual(ids);
    expect(await pages('steps', 'id', ', failedOnly: true')).toEqual(ids.slice(0, 2));
    const replayed = await scene.driver.events(run.id);
    expect(await pages('events', 'cursor')).toEqual(replayed.map(({ cursor }) => ({ cursor })));
    expect(scene.model.requests).toEqual([]);
  });
});

describe('a fork', () => {
  const fork = (at, more) => scene.driver.fork({ runId: run.id, stepId: steps[at].id, ...more });

  test('sends the same request to another model, and runs no earlier effect', async () => {
    scene.model.script({ text: 'Bees dance [1].' });
    const forked = await scene.driver.ended(await fork(5, { model: 'other' }));
    expect(scene.model.requests).toEqual([{ ...steps[5].request, model: 'other' }]);
    expect(forked.conversationId).not.toBe(run.conversationId);
    expect(forked.citations).toMatchObject([{ passage: 'Bees dance.' }]);
    expect(exists('out.md')).toBe(false);
    expect(await scene.driver.run(run.id)).toEqual(run);
    await scene.expectExactTrace(forked);
  });

  test('inherits neither an approval nor an allowance', async () => {
    expect(run.allowedTools).toEqual(['write_file']);
    scene.model.script(calls(write('out.md')));
    const forked = await scene.driver.asking(await fork(2, { text: 'Write it again' }));
    expect(forked.allowedTools).toEqual([]);
    expect(exists('out.md')).toBe(false);
    await scene.driver.cancel(forked.id);
  });

  test('at the first step replaces the message, and still has the files', async () => {
    scene.model.script(calls(read('notes.txt')), { text: 'Again.' });
    await scene.driver.ended(await fork(0, { text: 'Something else' }));
    const said = contents(scene.model.requests[0], 'user');
    expect(said).toEqual([expect.stringMatching(/^Read my notes/), 'Something else']);
    expect(scene.lastResult()).toContain('Bees dance.');
  });

  test("of a task's step starts from what the task saw", async () => {
    scene.model.script({ text: 'So [1].' });
    const forked = await scene.driver.ended(await fork(4));
    expect(contents(scene.model.requests[0], 'user')).toEqual(['Find the budget.']);
    expect(forked.citations).toMatchObject([{ passage: FILES['budget.md'] }]);
  });

  test('does not show the turn that it cuts as stopped', async () => {
    scene.model.script({ text: 'Again.' });
    const { conversationId } = await scene.driver.ended(await fork(5));
    const query = `{ conversation(id: "${conversationId}") { turns { items { status } } } }`;
    const { turns } = (await scene.stack.client.query(query)).conversation;
    expect(turns.items).toEqual(Array(3).fill({ status: 'COMPLETED' }));
  });

  test('of a task that was to submit a result is told to answer instead', async () => {
    const { driver, model } = scene;
    model.script(
      plan({ name: 'sum', goal: 'Add up.', returns: ['total'] }),
      calls(call('submit_result', { result: { total: 3 } })),
      { text: 'Three.' },
      { text: 'The total is 3.' },
    );
    const { id: runId } = await driver.ask('Plan');
    const [, { id: stepId }] = await driver.steps(runId);
    await driver.ended(await driver.fork({ runId, stepId }));
    expect(contents(model.requests.at(-1), 'user').at(-1)).toMatch(/no submit_result/);
  });

  test.each(['1', '0', 'x', '99999'])('at step "%s" is not found', async (stepId) => {
    await expect(fork(0, { stepId })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});

test('a retry keeps the results of the tasks that had finished', async () => {
  const { driver, model } = scene;
  model.script(
    plan({ name: 'first', goal: 'Read.' }, { name: 'second', goal: 'Write.', needs: ['first'] }),
    calls(read('budget.md')),
    { text: '18,000 euros [1].' },
    calls(write('never.md')),
    { text: 'It is 18,000 euros [1].' },
  );
  const { id } = await driver.asking(await driver.send('Plan'));
  await driver.cancel(id);
  const retried = await driver.ended(await driver.retry(id));
  expect(scene.lastResult()).toMatch(/"first".*18,000 euros \[1\].*"second".*stopped/s);
  expect(retried.citations).toMatchObject([{ passage: FILES['budget.md'] }]);
  await scene.expectExactTrace({ id }, retried);
});

describe('in a second instance, which has no router', () => {
  let other;
  let file;
  beforeAll(async () => {
    other = await startStack({ processes: [['gateway']] });
    file = await scene.driver.export(run.id);
  }, 180_000);
  afterAll(() => other?.stop());

  function changed(change) {
    const parsed = JSON.parse(file);
    change(parsed, (type) => parsed.events.find(({ event }) => event.type === type).event);
    return JSON.stringify(parsed);
  }

  test('an export reads the same, and says what it holds', async () => {
    expect(JSON.parse(file).notice).toMatch(/contents of the files/);
    const id = await other.driver.import(file);
    const { answer, sources, citations, usage, status } = run;
    expect(await other.driver.run(id)).toMatchObject({ answer, sources, citations, usage, status });
    const withoutIds = (all) => all.map(({ runId, ...step }) => step);
    expect(withoutIds(await other.driver.steps(id))).toEqual(withoutIds(steps));
    const events = await other.driver.events(id);
    expect(textOf(events.filter(({ runId }) => runId === id))).toBe(answer);
    expect(await other.sql('SELECT FROM usage')).toEqual([]);
  });

  test('a run that was waiting for approval is inert', async () => {
    scene.model.script(calls(write('inert.md')));
    const waiting = await scene.driver.asking(await scene.driver.send('Write'));
    const id = await other.driver.import(await scene.driver.export(waiting.id));
    await scene.driver.cancel(waiting.id);

    const { driver } = other;
    const { conversationId, ...copy } = await driver.run(id);
    expect(copy).toMatchObject({ status: 'CANCELLED', pendingApprovals: [] });
    const { approval } = (await driver.events(id)).find((event) => event.approval);
    const [{ id: stepId }] = await driver.steps(id);
    const tries = await Promise.allSettled([
      driver.decide(approval.id, true),
      driver.send('Go on', { conversationId }),
      driver.retry(id),
      driver.steer(id, 'Go on'),
      driver.fork({ runId: id, stepId }),
    ]);
    expect(tries.map(({ reason }) => reason?.code)).toEqual([
      'NOT_FOUND',
      ...Array(4).fill('CONFLICT'),
    ]);
  });

  test.each([
    [
      'with a BOM and CRLF',
      () => `\ufeff${JSON.stringify(JSON.parse(file), null, 2).replaceAll('\n', '\r\n')}`,
    ],
    [
      'with NUL in its texts',
      () => changed((all) => (all.title = all.sources[0].title = 'a\0\ud83d')),
    ],
    [
      'with broken arguments',
      () => changed((_, first) => (first('approval.requested').arguments = '{"a')),
    ],
  ])('a file %s opens', async (_, make) => {
    const id = await other.driver.import(make());
    const query = `{ run(id: "${id}") { answer events { items { ... on ApprovalRequested { approval { arguments } } } } } }`;
    expect((await other.client.query(query)).run.answer).toBe(run.answer);
  });

  test.each([
    [/not JSON/, () => ''],
    [/not whole/, () => file.slice(0, -20)],
    [/not a run that Waggle exported/, () => '{"a": 1}'],
    [/newer Waggle/, () => changed((all) => (all.version += 1))],
    [/nests deeper/, () => file.replace('{', `{"a":${'['.repeat(5000)}${']'.repeat(5000)},`)],
    [/damaged at events/, () => changed((all) => (all.events = []))],
    [/belongs to no open run/, () => changed((all) => all.events.shift())],
    [/for the second time/, () => changed((all) => all.events.push(all.events[0]))],
    [/a source is missing/, () => changed((all) => all.sources.pop())],
    [/a prompt is missing/, () => changed((all) => (all.parts[0] += 'x'))],
    [
      /inputTokens/,
      () => changed((_, first) => (first('model.replied').charge.inputTokens = 1e12)),
    ],
    [
      /damaged at .*id/,
      () => changed((_, first) => (first('sources.carried').sources[0].id = '\0')),
    ],
  ])('a damaged file is refused, and leaves nothing: %s', async (message, make) => {
    const conversations = () => other.sql('SELECT id FROM conversations ORDER BY id');
    const before = await conversations();
    await expect(other.driver.import(make())).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(message),
    });
    expect(await conversations()).toEqual(before);
  });
});

describe("someone else's run is not found", () => {
  async function newAdmin(workspaceId) {
    const [id, token] = [randomUUID(), randomBytes(24).toString('hex')];
    await scene.stack.sql(
      `WITH person AS (INSERT INTO users (id, username, username_key) VALUES ($1, $2, $2)),
         member AS (INSERT INTO memberships (user_id, workspace_id, role) VALUES ($1, $3, 'ADMIN'))
       INSERT INTO tokens (id, user_id, kind, name, digest) VALUES ($1, $1, 'API', 'test', $4)`,
      [id, id, workspaceId, createHash('sha256').update(token).digest('hex')],
    );
    return new Driver(new ApiClient(scene.stack.url, token), workspaceId);
  }

  async function newWorkspace() {
    const mutation = 'mutation { createWorkspace(name: "Elsewhere") { id } }';
    return (await scene.stack.client.query(mutation)).createWorkspace.id;
  }

  test.each([
    ['the same workspace', () => scene.stack.workspaceId],
    ['another workspace', newWorkspace],
  ])('by an admin of %s', async (_, workspace) => {
    const stranger = await newAdmin(await workspace());
    const { client, workspaceId } = stranger;
    scene.model.script(calls(call('write_file', { path: 'mine.md', content: '' })));
    const mine = await scene.driver.asking(await scene.driver.send('Write'));
    const { id, conversationId } = mine;
    const [{ id: stepId }] = await scene.driver.steps(id);

    const tries = await Promise.allSettled([
      stranger.run(id),
      stranger.events(id),
      stranger.export(id),
      stranger.cancel(id),
      stranger.steer(id, 'Stop'),
      stranger.retry(id),
      stranger.fork({ runId: id, stepId }),
      stranger.decide(mine.pendingApprovals[0].id, true),
      stranger.settle(mine.pendingApprovals[0].id, 'HAPPENED'),
      stranger.send('Hi', { conversationId }),
      client.query(`mutation { revokeAllowance(runId: "${id}", tool: "write_file") { id } }`),
      client.query(`{ conversation(id: "${conversationId}") { id } }`),
      client.subscribe(`subscription { runProgress(runId: "${id}") { cursor } }`).next(),
      client.subscribe(`subscription { runSources(runId: "${id}") { number } }`).next(),
      client
        .subscribe(
          `subscription { conversationEvents(conversationId: "${conversationId}") { cursor } }`,
        )
        .next(),
    ]);
    expect(tries.map(({ reason }) => reason?.code)).toEqual(tries.map(() => 'NOT_FOUND'));
    for (const list of ['runs', 'approvals', 'conversations']) {
      const query = `{ list: ${list}(workspaceId: "${workspaceId}") { items { id } } }`;
      expect(await client.query(query)).toEqual({ list: { items: [] } });
    }
    expect(await scene.driver.run(id)).toEqual(mine);
    await scene.driver.cancel(id);
    await client.close();
  });

  test("and nor is one's own conversation, from another workspace", async () => {
    const elsewhere = new Driver(scene.stack.client, await newWorkspace());
    const sending = elsewhere.send('Hi', { conversationId: run.conversationId });
    await expect(sending).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});
