import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider, startStack, tempFolder, until } from '@waggle/testing';
import { clientOf } from './cli-client.js';

const folder = tempFolder();
const written = (name) => existsSync(join(folder, name));
const writing = (...paths) => ({
  toolCalls: paths.map((path) => ({ tool: 'write_file', arguments: { path, content: 'Hello\n' } })),
});
const DONE = { text: 'Done.' };
const PROMPTED = ['ask', '--on-approval', 'prompt', 'Write'];

let model, stack, cli;
beforeAll(async () => {
  model = await startMockProvider();
  stack = await startStack({ env: { ...model.env, WAGGLE_WORKSPACE_DIR: folder } });
  cli = clientOf(stack);
}, 180_000);
afterAll(async () => {
  await stack?.stop();
  await model?.close();
});

const toldToModel = () => JSON.stringify(model.requests.at(-1).messages);

describe('approvals', () => {
  test('with nobody to ask, the run is left waiting until "approvals approve"', async () => {
    model.script(writing('a.md'), DONE);
    const asked = await cli.pipe('y\n', 'ask', 'Write');
    expect(asked.code).toBe(3);
    expect(written('a.md')).toBe(false);

    const listed = await cli.run('approvals', 'list');
    for (const output of [asked.stderr, listed.stdout]) {
      expect(output).toContain('write_file (risk: write), asked by agent /root');
      expect(output).toMatch(/"path": "a.md",\n.*"content": "Hello\\n"[^]*│ \+Hello\n/);
    }
    const queued = await cli.run('ask', '--continue', 'Hello?');
    expect(queued).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('waits for a decision'),
    });

    const [, id] = /waggle approvals approve (\S+)/.exec(asked.stderr);
    expect(await cli.run('approvals', 'approve', id)).toMatchObject({ code: 0, stdout: 'Done.\n' });
    expect(readFileSync(join(folder, 'a.md'), 'utf8')).toBe('Hello\n');
    const again = await cli.run('approvals', 'deny', id);
    expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('no longer open') });
    expect(await cli.json('approvals', 'list')).toEqual([]);
  });

  test('"approvals deny" tells the model the reason', async () => {
    model.script(writing('b.md'), DONE);
    const { pendingApprovals } = await cli.json('ask', 'Write');
    const denied = await cli.json(
      'approvals',
      'deny',
      pendingApprovals[0].id,
      '--reason',
      'Too soon',
    );
    expect(denied.status).toBe('COMPLETED');
    expect(toldToModel()).toContain('Too soon');
    expect(written('b.md')).toBe(false);
  });

  test('prompts decide parallel calls one by one, and take no default', async () => {
    model.script(writing('c.md', 'd.md'), DONE);
    const { code, stderr } = await cli.pipe('\nmaybe\nn\nWrong name\ny\n', ...PROMPTED);
    const [denied, approved] = [...stderr.matchAll(/"path": "(.+)"/g)].map(([, path]) => path);
    expect([code, written(denied), written(approved)]).toEqual([0, false, true]);
    expect(toldToModel()).toContain('Wrong name');
  });

  test('"always" allows the tool for the rest of the run', async () => {
    model.script(writing('e.md'), writing('f.md'), DONE);
    const { code, stderr } = await cli.pipe('a\n', ...PROMPTED);
    expect([code, written('e.md'), written('f.md')]).toEqual([0, true, true]);
    expect(stderr.match(/Approval needed/g)).toHaveLength(1);
  });

  test('"approvals revoke" takes --for-run back', async () => {
    let proceed;
    const holdAfterText = new Promise((resolve) => (proceed = resolve));
    model.script(writing('g.md'), { text: 'Next.', holdAfterText, ...writing('h.md') });
    const { id, pendingApprovals } = await cli.json('ask', 'Write');
    await cli.run('approvals', 'approve', pendingApprovals[0].id, '--for-run', '--no-follow');
    expect((await stack.driver.run(id)).allowedTools).toEqual(['write_file']);
    await until(() => written('g.md'));
    expect((await cli.run('approvals', 'revoke', id, 'write_file')).stdout).toContain('nothing');
    proceed();
    expect((await cli.run('runs', 'follow', id)).code).toBe(3);
    expect((await cli.run('runs', 'cancel', id)).stdout).toContain('cancelled');
    expect(written('h.md')).toBe(false);
  });

  test.each(['wait', 'prompt'])('"%s" goes on after a decision made elsewhere', async (policy) => {
    model.script(writing(`${policy}.md`), DONE);
    const asking = cli.start('ask', '--on-approval', policy, 'Write');
    await asking.waitFor(/Approval needed/);
    const [{ id }] = await cli.json('approvals', 'list');
    await stack.driver.decide(id, true);
    expect(await asking.exited).toMatchObject({ code: 0, stdout: 'Done.\n' });
  });

  test('"deny" lets the run go on without the call', async () => {
    model.script(writing('i.md'), DONE);
    expect((await cli.run('ask', '--on-approval', 'deny', 'Write')).code).toBe(0);
    expect(written('i.md')).toBe(false);
  });

  /** Leaves the claim of a tool-runner that died while it ran the call. */
  async function cutOff(path) {
    model.script(writing(path), DONE);
    const { pendingApprovals } = await cli.json('ask', 'Write');
    const [{ id }] = pendingApprovals;
    await stack.sql(
      `INSERT INTO effects (run_id, call_key, round, lease_until)
       SELECT run_id, call_key, round, now() FROM approvals WHERE id = $1`,
      [id],
    );
    return id;
  }

  test('"approvals settle" answers an unknown outcome, which no policy does', async () => {
    const left = await cli.run(
      'approvals',
      'approve',
      await cutOff('k.md'),
      '--on-approval',
      'deny',
    );
    expect(left).toMatchObject({ code: 3, stderr: expect.stringContaining('Outcome unknown') });
    const [, id] = /waggle approvals settle (\S+)/.exec(left.stderr);
    const settled = await cli.run('approvals', 'settle', id, 'run-again');
    expect([settled.code, settled.stdout, written('k.md')]).toEqual([0, 'Done.\n', true]);
  });

  test('a prompt answers an unknown outcome', async () => {
    const id = await cutOff('l.md');
    const { code } = await cli.pipe(
      'y\nh\n',
      'approvals',
      'approve',
      id,
      '--on-approval',
      'prompt',
    );
    expect([code, written('l.md')]).toEqual([0, false]);
  });

  test('a prompt spells out hidden characters, and Ctrl-C at it cancels the run', async () => {
    const content = 'safe\r\x1b[2K\u200bhidden';
    model.script({ toolCalls: [{ tool: 'write_file', arguments: { path: 'j.md', content } }] });
    const asking = cli.start(...PROMPTED);
    await asking.waitFor(/Approval needed/);
    const { code, stderr } = await asking.stop('SIGINT');
    expect(stderr).toContain('+safe\\u000d\\u001b[2K\\u200bhidden');
    expect([code, written('j.md')]).toEqual([130, false]);
    expect(await cli.json('approvals', 'list')).toEqual([]);
  });
});

describe('waggle runs', () => {
  let run;
  beforeAll(async () => {
    writeFileSync(join(folder, 'tides.txt'), 'High tide is at noon today.');
    const read = { toolCalls: [{ tool: 'read_file', arguments: { path: 'tides.txt' } }] };
    model.script(read, { text: 'High tide is at noon today [1].' });
    run = await cli.json('ask', 'When is high tide?');
  });

  test('list is newest first, and can be narrowed', async () => {
    const { stdout } = await cli.run('runs', 'list', '--limit', '1');
    expect(stdout).toMatch(new RegExp(`^${run.id} .* completed  When is high tide\\?\n$`));
    expect(await cli.json('runs', 'list', '--status', 'failed')).toEqual([]);
  });

  test('show gives each step, and one step its exact request', async () => {
    const { stdout } = await cli.run('runs', 'show', run.id);
    expect(stdout).toMatch(
      /Step 1[^]*Goal +When is[^]*Tool +read_file[^]*Observe +\[1\] Read[^]*Step 2/,
    );
    expect(stdout).toMatch(/Sources:\n\[1\] tides.txt\n1 of 1 claim supported\n$/);
    const { request } = await cli.json('runs', 'show', run.id, '--step', '2');
    expect(request).toEqual(model.requests.at(-1));
  });

  test('an export is private, overwrites nothing, and imports as an inert copy', async () => {
    const exported = await cli.run('runs', 'export', run.id);
    const file = exported.stdout.trim();
    expect(exported.stderr).toContain('what it read of your files');
    expect(statSync(join(cli.cwd, file)).mode & 0o777).toBe(0o600);
    const again = await cli.run('runs', 'export', run.id);
    expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('already exists') });

    const id = (await cli.run('runs', 'import', file)).stdout.trim();
    expect(id).not.toBe(run.id);
    const { answer, sources, citations } = run;
    expect(await cli.json('runs', 'show', id)).toMatchObject({ answer, sources, citations });
    expect((await cli.run('ask', '--continue', id, 'More')).stderr).toContain('can only be read');
  });

  test.each([
    [['show', 'nope'], 'no such run'],
    [['export', 'nope'], 'no such run'],
    [['import', 'gone.json'], 'Cannot read gone.json'],
    [['import', join(folder, 'tides.txt')], 'it is not JSON'],
    [['list', '--limit', '0'], 'whole number'],
  ])('%j is refused', async (args, message) => {
    const stderr = expect.stringContaining(message);
    expect(await cli.run('runs', ...args)).toEqual({ code: 1, stdout: '', stderr });
  });
});
