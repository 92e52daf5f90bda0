import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startMockProvider, startStack } from '@waggle/testing';
import { clientOf, startRelay } from './cli-client.js';

const NOTES = 'The harbour opens in May. Tickets cost twelve euros each.';
const READ = { toolCalls: [{ tool: 'read_file', arguments: { path: 'notes.txt' } }] };

let model, stack, cli;
beforeAll(async () => {
  model = await startMockProvider();
  const limits = { WAGGLE_MAX_MESSAGE_CHARS: '2000', WAGGLE_MAX_UPLOAD_BYTES: '5000' };
  stack = await startStack({ env: { ...model.env, ...limits, WAGGLE_MODEL_BACKOFF_MS: '10' } });
  cli = clientOf(stack);
  writeFileSync(join(cli.cwd, 'notes.txt'), NOTES);
}, 180_000);
afterAll(async () => {
  await stack?.stop();
  await model?.close();
});

const lastRequest = () => JSON.stringify(model.requests.at(-1).messages);

describe('waggle ask', () => {
  test('prints the answer and its sources on stdout, and progress on stderr', async () => {
    const text = 'The harbour opens in May [1]. Entry is cheap [1]. Dogs swim free [7].';
    model.script(READ, { thinking: 'Private thoughts', text });
    const { code, stdout, stderr } = await cli.run('ask', '--file', 'notes.txt', 'When?');
    expect(stdout).toBe(`${text}

Sources:
[1] notes.txt
    unverified: Entry is cheap
[7] (no such source)
    unsupported: Dogs swim free
1 of 3 claims supported, 1 unsupported, 1 unverified
`);
    expect(stderr).toContain('read_file {"path":"notes.txt"}');
    expect(stderr).toMatch(/\d+ tokens in, \d+ out/);
    expect(stderr).not.toMatch(/offline|Private thoughts/);
    expect(code).toBe(0);
  });

  test('--json prints the run, and the question can come from stdin', async () => {
    model.script(READ, { text: 'Tickets cost twelve euros each [1].' });
    const { stdout } = await cli.pipe('How much?', 'ask', '--json', '-f', 'notes.txt');
    expect(JSON.parse(stdout)).toMatchObject({
      status: 'COMPLETED',
      message: 'How much?',
      answer: 'Tickets cost twelve euros each [1].',
      sources: [{ number: 1, title: 'notes.txt', text: NOTES }],
      citations: [{ sourceNumber: 1, verdict: 'SUPPORTED' }],
    });
  });

  test('--continue takes the latest conversation, or one by its id or a run of it', async () => {
    model.script({ text: 'Alpha.' }, { text: 'Beta.' });
    const first = await cli.json('ask', 'One');
    const second = await cli.json('ask', 'Two');
    for (const [args, { conversationId }] of [
      [['--continue', 'And then?'], second],
      [['--continue', first.conversationId, 'And then?'], first],
      [['And then?', '--continue', second.id], second],
    ]) {
      model.script({ text: 'More.' });
      expect(await cli.json('ask', ...args)).toMatchObject({
        conversationId,
        message: 'And then?',
      });
    }
  });

  test('--mode chat keeps the model from handing work over', async () => {
    model.script({ text: 'Hello.' }, { text: 'Hello.' });
    await cli.json('ask', 'Hi');
    await cli.json('ask', '--mode', 'chat', '--search', 'off', '--swarm', 'off', 'Hi');
    const offered = model.requests.slice(-2).map(({ tools }) => JSON.stringify(tools));
    expect(offered.map((tools) => tools.includes('run_tasks'))).toEqual([true, false]);
  });

  test('a retried model call leaves its text once', async () => {
    model.script({ text: 'It opens in', cut: true, delayMs: 40 }, { text: 'It opens in May.' });
    const { code, stdout, stderr } = await cli.run('ask', 'When?');
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'It opens in May.\n' });
    expect(stderr).toContain('A model call failed');
  });

  test('escape sequences stay text, and JSON keeps their value', async () => {
    const text = 'a\x1b[2Jb\x1b]0;title\x07c\x9b1md\re\u202ef';
    const name = 'x\x1b[31m.md';
    writeFileSync(join(cli.cwd, name), `# Red \x1b[31m heading\n\n${`${NOTES} `.repeat(40)}`);
    const read = { toolCalls: [{ tool: 'search_knowledge', arguments: { query: 'harbour' } }] };
    model.script({ toolCalls: [{ tool: 'read_file', arguments: text }] }, read, {
      text: `${text} [1]`,
    });
    const asked = await cli.run('ask', '--file', name, text);
    expect(asked.stdout).toContain('a\\u001b[2Jb\\u001b]0;title\\u0007c\\u009b1md\\u000de\\u202ef');

    const [{ id }] = await cli.json('runs', 'list');
    const shown = await cli.run('runs', 'show', id);
    const json = await cli.run('runs', 'show', id, '--json');
    expect(JSON.parse(json.stdout).answer).toBe(`${text} [1]`);
    for (const { stdout, stderr } of [asked, shown, json, await cli.run('runs', 'list')]) {
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
    }
  });

  test('Ctrl-C cancels the run and keeps the answer so far', async () => {
    model.script({ text: 'So far', stall: true });
    const asking = cli.start('ask', 'Go on for ever');
    const { id } = await cli.runAsked('Go on for ever');
    await stack.driver.events(id, { isLast: ({ text }) => text?.includes('far') });
    const { code, stdout, stderr } = await asking.stop('SIGINT');
    expect({ code, stdout }).toEqual({ code: 130, stdout: 'So far\n' });
    expect(stderr).toContain('was cancelled');
    expect((await stack.driver.run(id)).status).toBe('CANCELLED');
  });

  test('a dropped connection resumes at its cursor', async () => {
    const relay = await startRelay(stack.url);
    let finish;
    const holdAfterText = new Promise((resolve) => (finish = resolve));
    model.script({ toolCalls: [{ tool: 'current_time' }] }, { text: 'It is late.', holdAfterText });
    const asking = clientOf(stack, { WAGGLE_URL: relay.url }).start('ask', 'Time?');
    await asking.waitFor(/current_time/);
    relay.drop();
    await asking.waitFor(/Connected again/);
    finish();
    const { code, stdout, stderr } = await asking.exited;
    relay.close();
    expect({ code, stdout }).toEqual({ code: 0, stdout: 'It is late.\n' });
    expect(stderr.match(/current_time/g)).toHaveLength(1);
  });

  test('a connection that stays lost names the command that picks the run up', async () => {
    const relay = await startRelay(stack.url);
    let finish;
    const holdAfterText = new Promise((resolve) => (finish = resolve));
    model.script({ toolCalls: [{ tool: 'current_time' }] }, { text: 'Still here.', holdAfterText });
    const env = { WAGGLE_URL: relay.url, WAGGLE_RECONNECT_MS: '1' };
    const asking = clientOf(stack, env).start('ask', 'Time?');
    await asking.waitFor(/current_time/);
    relay.close();
    const { code, stderr } = await asking.exited;
    expect(code).toBe(1);
    finish();
    const [, id] = /waggle runs follow (\S+)/.exec(stderr);
    expect(await cli.run('runs', 'follow', id)).toMatchObject({ code: 0, stdout: 'Still here.\n' });
  });
});

describe('bad input', () => {
  beforeAll(() => {
    writeFileSync(join(cli.cwd, 'broken.pdf'), '%PDF-1.7\nnot really');
    writeFileSync(join(cli.cwd, 'empty.txt'), '');
    writeFileSync(join(cli.cwd, 'large.txt'), 'word '.repeat(1001));
  });

  test.each([
    ['a blank message', [' '], 'The message is empty'],
    ['no message', [], 'The message is empty'],
    ['an oversized message', ['x'.repeat(2001)], 'the limit is 2000'],
    ['a missing file', ['-f', 'gone.txt', 'Q'], 'Cannot read gone.txt: no such file'],
    ['a folder', ['-f', '.', 'Q'], 'Cannot read .: it is a folder'],
    ['a damaged file', ['-f', 'broken.pdf', 'Q'], /Cannot read broken.pdf.*damaged/],
    ['an empty file', ['-f', 'empty.txt', 'Q'], /Cannot read empty.txt.*empty/],
    ['an oversized file', ['-f', 'large.txt', 'Q'], 'more than 5000 bytes'],
    ['an unknown mode', ['--mode', 'fast', 'Q'], 'Use one of auto, chat'],
    ['an unknown conversation', ['--continue', 'nope', 'Q'], 'no such conversation'],
    ['an unknown workspace', ['--workspace', 'nope', 'Q'], '--workspace must name one of'],
  ])('%s is refused before any model call', async (_, args, message) => {
    const calls = model.requests.length;
    const { code, stdout, stderr } = await cli.run('ask', ...args);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect({ code, stdout, calls }).toEqual({ code: 1, stdout: '', calls: model.requests.length });
  });

  test('a wrong API token is refused, and not repeated', async () => {
    const { code, stderr } = await clientOf(stack, { WAGGLE_TOKEN: 'not-my-token' }).run(
      'ask',
      'Q',
    );
    expect(code).toBe(1);
    expect(stderr).toMatch(/token|sign in/i);
    expect(stderr).not.toContain('not-my-token');
  });

  test('a wrong key fails the run, keeps the message, and shows up nowhere', async () => {
    const key = model.env.OPENAI_API_KEY;
    model.script({ status: 401, message: `Incorrect API key provided: ${key}` });
    const asked = await cli.run('ask', 'Keep this');
    expect(asked).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('OPENAI_API_KEY'),
    });

    const { id } = await cli.runAsked('Keep this');
    const shown = await cli.run('runs', 'show', id, '--step', '1');
    const exported = await cli.run('runs', 'export', id, '-o', '-');
    expect(exported.stdout).toContain('Keep this');
    const everything = JSON.stringify([asked, shown, exported, stack.logs()]);
    for (const secret of [key.slice(3, 15), stack.token]) expect(everything).not.toContain(secret);

    model.script({ text: 'Now it works.' });
    expect(await cli.run('runs', 'retry', id)).toMatchObject({
      code: 0,
      stdout: 'Now it works.\n',
    });
    expect(lastRequest()).toContain('Keep this');
  });
});

describe('waggle chat', () => {
  test('takes messages and slash commands, line by line', async () => {
    model.script(READ, { text: 'The harbour opens in May [1].' }, { text: 'Yes.' });
    const lines = [
      '/help',
      '/file "notes.txt"',
      'When?',
      '/sources 1',
      '/steps',
      '',
      'Sure?',
      '/exit',
      'Unread',
    ];
    const { code, stdout, stderr } = await cli.pipe(lines.join('\n'), 'chat');
    expect(stdout).toMatch(/\/retry[^]*May \[1\][^]*│ The harbour opens[^]*Observe[^]*Yes\.\n$/);
    expect(lastRequest()).toContain('When?');
    expect(stderr).toMatch(/waggle chat --continue \S+/);
    expect(code).toBe(0);
  });

  test('/new forgets the conversation, and a path is no command', async () => {
    model.script({ text: 'Noted.' }, { text: 'A file.' });
    await cli.pipe('Remember the heron\n/new\n/etc/hosts is what?\n', 'chat');
    expect(lastRequest()).toContain('/etc/hosts is what?');
    expect(lastRequest()).not.toContain('heron');
  });

  test('a script stops at a failed turn, which /retry takes up', async () => {
    model.script({ status: 400, message: 'Not today' });
    expect(await cli.pipe('First\nSecond\n', 'chat')).toMatchObject({ code: 1, stdout: '' });
    model.script({ text: 'Today.' });
    const again = await cli.pipe('/retry\n', 'chat', '--continue');
    expect(again).toMatchObject({ code: 0, stdout: 'Today.\n' });
    expect(lastRequest()).not.toContain('Second');
  });
});

describe('with no instance running', () => {
  test('it starts one, and the offline model answers and says what it is', async () => {
    const args = ['ask', '--file', join(cli.cwd, 'notes.txt'), 'What do tickets cost?'];
    const { code, stdout, stderr } = await runCli(args);
    expect(stdout).toMatch(
      /Tickets cost twelve euros each\. \[1\][^]*Sources:\n\[1\] notes.txt\n1 of 1 claim supported\n$/,
    );
    expect(stderr).toMatch(/not a language model.*OPENAI_API_KEY/);
    expect(code).toBe(0);
  }, 180_000);

  test('a provider that is down gives a clear error, without the key', async () => {
    const down = await startMockProvider();
    await down.close();
    const env = { ...down.env, WAGGLE_MODEL_BACKOFF_MS: '10' };
    const { code, stdout, stderr } = await runCli(['ask', 'Anyone?'], { env });
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/failed: .*127\.0\.0\.1.*Tried \d times/);
    expect(stderr).not.toContain(env.OPENAI_API_KEY);
  }, 180_000);
});
