import { textOf, until } from '@waggle/testing';
import { column, makePdf } from '../make-pdf.js';
import { call, calls, contents, FILES, gate, ofType, plan, read, useScene } from './scene.js';

const scene = useScene({
  apart: true,
  env: { WAGGLE_MAX_MESSAGE_CHARS: '5000', WAGGLE_MAX_STEPS: '5', WAGGLE_MAX_TOOL_CALLS: '3' },
});

describe('with each service in its own process', () => {
  test('an upload leads to a streamed answer with checked citations', async () => {
    const { driver, model } = scene;
    const paper = makePdf([column(['We propose a scale that listens to the hive.'])]);
    const text = 'We propose a scale that listens [1]. It is cheap [1]. It is blue [7].';
    model.script(calls(read('paper.pdf')), { text });
    const id = await driver.send('What does it propose?', { files: { 'paper.pdf': paper } });
    const events = await driver.events(id);
    const run = await driver.run(id);

    expect(contents(model.requests[0], 'user')).toEqual([
      'What does it propose?\n\nAttached files:\n- "paper.pdf" (1 page)\n```\nTitle: "We propose a scale that listens to the hive."\n```',
    ]);
    expect(scene.lastResult()).toMatch(/\[1\] "paper\.pdf", page 1\n```\nWe propose a scale/);
    expect(run).toMatchObject({ status: 'COMPLETED', answer: text });
    expect(textOf(events)).toBe(text);
    expect(run.sources).toMatchObject([{ number: 1, title: 'paper.pdf', page: 1 }]);
    const passage = 'We propose a scale that listens to the hive.';
    expect(run.citations).toEqual([
      { claim: 'We propose a scale that listens', sourceNumber: 1, passage, verdict: 'SUPPORTED' },
      { claim: 'It is cheap', sourceNumber: 1, passage, verdict: 'UNVERIFIED' },
      { claim: 'It is blue', sourceNumber: 7, passage: null, verdict: 'UNSUPPORTED' },
    ]);
    await scene.expectExactTrace(run);
  });

  test('progress and sources can be followed by themselves', async () => {
    scene.model.script(calls(read('team.md')), calls(read('team.md')), { text: 'Four [1].' });
    const id = await scene.driver.send('Who?');
    async function follow(field, selection) {
      const query = `subscription { item: ${field}(runId: "${id}") { ${selection} } }`;
      const items = [];
      for await (const { item } of scene.stack.client.subscribe(query)) items.push(item);
      return items;
    }
    const source = { number: 1, text: FILES['team.md'] };
    expect(await follow('runSources', 'number text')).toEqual([source]);
    const found = await follow('runEvents', '... on SourceFound { source { number text } }');
    expect(found.filter((event) => event.source)).toEqual([{ source }, { source }]);
    const progress = await follow('runProgress', 'type: __typename');
    expect(ofType(progress, 'ToolFinished')).toHaveLength(2);
    expect(ofType(progress, 'TextDelta')).toEqual([]);
  });

  test('a message waits for its file', async () => {
    const { driver, model, stack } = scene;
    const intake = stack.processes.find(({ names }) => names.includes('intake'));
    await intake.stop();
    const id = await driver.send('Read it', { files: { 'late.txt': 'Better late.' } });
    await driver.events(id, { isLast: ({ waitingFor }) => waitingFor === 'FILES' });
    expect(model.requests).toEqual([]);

    model.script(calls(read('late.txt')), { text: 'Done.' });
    await intake.restart();
    expect((await driver.ended(id)).sources).toMatchObject([{ text: 'Better late.' }]);
  });
});

describe('a turn', () => {
  test('runs parallel calls, and has one usage row for each model call', async () => {
    const { driver, model, stack } = scene;
    const reads = Object.keys(FILES).map(read);
    model.script(
      { ...calls(...reads, call('current_time')), text: 'Looking.', usage: usage(700, 30) },
      { text: 'Found.', usage: usage(900, 5) },
    );
    const run = await driver.ask('Read everything');

    expect(contents(model.requests[1], 'tool')).toEqual([
      ...Object.values(FILES).map((text) => expect.stringContaining(text)),
      expect.stringContaining('Only 3 calls are run from one reply'),
    ]);
    expect(run.sources.map(({ number }) => number)).toEqual([1, 2, 3]);
    expect(run.answer).toBe('Looking.\n\nFound.');
    expect(textOf(await driver.events(run.id))).toBe(run.answer);
    expect(run.usage).toEqual({ ...usage(1600, 35), cost: null, estimated: false });
    const rows = await stack.sql(
      `SELECT input_tokens AS "inputTokens", output_tokens AS "outputTokens"
       FROM usage WHERE run_id = $1 ORDER BY seq`,
      [run.id],
    );
    expect(rows).toEqual([usage(700, 30), usage(900, 5)]);
  });

  test.each([
    ['answer', 'AUTO', []],
    ['tools', 'AUTO', [calls(call('current_time'))]],
    ['chat', 'CHAT', []],
  ])('records the route "%s" without a call of its own', async (route, mode, before) => {
    scene.model.script(...before, { text: 'Hello.' });
    const events = await scene.driver.events(await scene.driver.send('Hi', { mode }));
    expect(ofType(events, 'RouteChosen')).toMatchObject([{ route }]);
    expect(scene.model.requests).toHaveLength(before.length + 1);
  });

  test('ends in the best answer so far at the step limit', async () => {
    const { driver, model } = scene;
    model.respondWith(({ tool_choice: choice, messages }) =>
      choice === 'none' ? { text: 'So far: little.' } : calls(read(`${messages.length}.md`)),
    );
    const run = await driver.ask('Go on for ever');
    expect(model.requests).toHaveLength(5);
    expect(run).toMatchObject({
      status: 'COMPLETED',
      answer: 'So far: little.\n\n*This run stopped early: it reached the limit of 5 steps.*',
    });
    await scene.expectExactTrace(run);
  });

  test('names what it read if the model will not answer even then', async () => {
    scene.model.respondWith(() => calls(read('budget.md')));
    const run = await scene.driver.ask('Go on for ever');
    expect(run.answer).toMatch(/limit of 5 steps\.\* So far it had read \[1\]\.$/);
    expect(ofType(await scene.driver.events(run.id), 'ToolFinished')).toHaveLength(4);
  });

  test('says when the output limit cut its answer off', async () => {
    scene.model.script({ text: 'It began', finishReason: 'length' });
    expect((await scene.driver.ask('Tell')).answer).toMatch(
      /^It began\n\n\*The answer was cut off/,
    );
  });
});

describe('a conversation', () => {
  test('keeps earlier results, and "expand on [3]" means what the person saw', async () => {
    const { driver, model } = scene;
    model.script(...Object.keys(FILES).map((name) => calls(read(name))), { text: 'Keepers [3].' });
    const first = await driver.ask('Read it all');
    const before = model.requests.at(-1).messages;

    model.script(calls(read('extra.txt')), { text: `${FILES['team.md']} [3] Wax [4].` });
    const { conversationId } = first;
    const files = { 'extra.txt': 'Wax is extra.' };
    const second = await driver.ask('Expand on [3]', { conversationId, files });

    const { messages } = model.requests.at(-2);
    expect(messages.slice(0, before.length)).toEqual(before);
    expect(messages.slice(before.length).map(({ content }) => content)).toEqual([
      'Keepers [3].',
      expect.stringMatching(/^Expand on \[3\]/),
    ]);
    expect(second.sources.map(({ number, title, carried }) => [number, title, carried])).toEqual([
      [1, 'budget.md', true],
      [2, 'dates.md', true],
      [3, 'team.md', true],
      [4, 'extra.txt', false],
    ]);
    expect(second.citations[0]).toMatchObject({ passage: FILES['team.md'], verdict: 'SUPPORTED' });
    await scene.expectExactTrace(first, second);
  });

  test('answers its messages one at a time, in order', async () => {
    const { driver, model } = scene;
    const { open, opened } = gate();
    model.script({ text: 'A', holdAfterText: opened }, { text: 'B' }, { text: 'C' });
    const ids = [await driver.send('one')];
    const { conversationId } = await driver.when(ids[0], () => model.requests.length === 1);
    ids.push(await driver.send('two', { conversationId }));
    ids.push(await driver.send('three', { conversationId }));
    expect((await driver.run(ids[1])).status).toBe('QUEUED');

    open();
    const runs = await Promise.all(ids.map((id) => driver.ended(id)));
    expect(runs.map(({ answer }) => answer)).toEqual(['A', 'B', 'C']);
    const said = model.requests[2].messages.slice(1).map(({ content }) => content);
    expect(said).toEqual(['one', 'A', 'two', 'B', 'three']);
    await scene.expectExactTrace(...runs);
  });

  test('a repeated idempotencyKey gives the first run, also when sent at once', async () => {
    const { driver, model } = scene;
    model.script({ text: 'Once.' });
    const send = () => driver.send('Hi', { idempotencyKey: 'key', files: { 'a.txt': 'A.' } });
    const ids = await Promise.all([send(), send(), send()]);
    await driver.ended(ids[0]);
    expect(new Set([...ids, await send()]).size).toBe(1);
    expect(model.requests).toHaveLength(1);
  });
});

describe('tasks', () => {
  const tasks = [
    { name: 'money', goal: 'Find the budget.', returns: ['euros', 'why'] },
    { name: 'report', goal: 'Word it.', needs: ['money'] },
  ];
  const submit = (result) => calls(call('submit_result', { result }));

  test('hand named results, with their sources, to later ones', async () => {
    const { driver, model } = scene;
    const money = { euros: 18000, why: 'It says so [1].' };
    model.script(
      plan(...tasks),
      calls(read('budget.md')),
      submit({ euros: 18000 }),
      submit(money),
      { text: 'We have 18,000 euros [1].' },
      { text: `${FILES['budget.md']} [1]` },
    );
    const run = await driver.ask('Report on the budget');

    expect(contents(model.requests[1], 'user')).toEqual([expect.stringMatching(/^Find the b/)]);
    expect(contents(model.requests[3], 'tool').at(-1)).toContain('The result lacks why.');
    expect(contents(model.requests[4], 'user')[0]).toContain(JSON.stringify({ money }));
    expect(run.tasks).toMatchObject([
      { name: 'money', status: 'COMPLETED', result: money },
      { name: 'report', status: 'COMPLETED', result: { answer: 'We have 18,000 euros [1].' } },
    ]);
    expect(scene.lastResult()).toContain(FILES['budget.md']);
    expect(run.citations).toMatchObject([{ sourceNumber: 1, verdict: 'SUPPORTED' }]);
    expect(ofType(await driver.events(run.id), 'RouteChosen')).toMatchObject([{ route: 'tasks' }]);
    await scene.expectExactTrace(run);
  });

  test('a faulty plan goes back to the model, and a failure skips what needs it', async () => {
    const { driver, model } = scene;
    model.script(
      plan({ name: 'self', goal: 'Wait.', needs: ['self'] }),
      plan(...tasks),
      { status: 400, message: 'No.' },
      { text: 'It did not work.' },
    );
    const run = await driver.ask('Report on the budget');
    expect(contents(model.requests[1], 'tool')).toEqual([expect.stringContaining('cycle')]);
    expect(run.status).toBe('COMPLETED');
    expect(run.tasks.map(({ status }) => status)).toEqual(['FAILED', 'SKIPPED']);
    expect(scene.lastResult()).toMatch(/"money":\{"status":"FAILED","error":".*HTTP 400: No/);
  });
});

describe('the model', () => {
  test('thinks apart from its answer', async () => {
    scene.model.script({ thinking: 'Let me see.', text: 'Blue.' });
    const events = await scene.driver.events(await scene.driver.send('Colour?'));
    const thoughts = ofType(events, 'ThinkingDelta').map(({ text }) => text);
    expect(thoughts.join('')).toBe('Let me see.');
    expect(textOf(events)).toBe('Blue.');
    expect((await scene.driver.run(events[0].runId)).answer).toBe('Blue.');
  });

  test('is tried again after the pause that it asks for, and its text is taken back', async () => {
    const { driver, model } = scene;
    const { open, opened } = gate();
    const replies = [
      { text: 'The budget is', holdAfterText: opened, cut: true },
      { status: 429, headers: { 'retry-after': '1' } },
      { text: 'All of it.' },
    ];
    const times = [];
    model.respondWith(() => replies[times.push(Date.now()) - 1]);
    const id = await driver.send('Budget?');
    const seen = await driver.events(id, { isLast: ({ type }) => type === 'TextDelta' });
    open();
    seen.push(...(await driver.events(id, { after: seen.at(-1).cursor })));

    expect(ofType(seen, 'TextReset')).toHaveLength(2);
    expect(ofType(seen, 'TextReset')[0].attempt).toBe(ofType(seen, 'TextDelta')[0].attempt);
    expect(textOf(seen)).toBe('All of it.');
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(1000);
    await scene.expectExactTrace({ id });
  });

  test.each([
    ['a cut stream', { text: 'Half an', cut: true }, /broke off/],
    ['a stream that ends unfinished', { text: 'Half an', cut: 'cleanly' }, /broke off/],
    ['an empty reply', { text: '' }, /empty reply/],
    ['a provider that is down', { status: 503, message: 'Overloaded.' }, /Overloaded/],
  ])('%s is a failure, never a short answer', async (_, reply, error) => {
    scene.model.respondWith(() => reply);
    const run = await scene.driver.ask('Keep me');
    expect(run).toMatchObject({ status: 'FAILED', answer: null, message: 'Keep me' });
    expect(run.error).toMatch(error);
    expect(run.error).toMatch(/Tried 4 times/);
    expect(scene.model.requests).toHaveLength(4);
  });

  test('is charged what it reports for an attempt that gave no answer', async () => {
    scene.model.script(
      { text: '', usage: usage(800, 5000) },
      { text: 'Now.', usage: usage(800, 2) },
    );
    const run = await scene.driver.ask('Think hard');
    expect(run.usage).toMatchObject({ ...usage(1600, 5002), estimated: false });
  });
});

describe('bad input', () => {
  test.each([
    ['', {}, /empty/],
    [' \n\u200b\0', {}, /empty/],
    ['x'.repeat(5001), {}, /5001 characters, and the limit is 5000/],
    ['Hi', { maxTokens: 0 }, /at least 1/],
  ])('a message is refused with its cause (%#)', async (text, options, message) => {
    await expect(scene.driver.send(text, options)).rejects.toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringMatching(message),
    });
  });

  test('the model hears why a file could not be read', async () => {
    scene.model.script({ text: 'It is locked.' });
    const files = { 'locked.pdf': makePdf([column(['Secret'])], { locked: true }) };
    expect((await scene.driver.ask('Read it', { files })).status).toBe('COMPLETED');
    expect(contents(scene.model.requests[0], 'user')[0]).toMatch(/could not be read: .*password/);
  });

  test.each([
    [call('read_file', '{"path": "budget'), /not valid JSON/],
    [call('read_file', '[]'), /not a JSON object/],
    [call('read_file', { file: 'budget.md' }), /arguments are wrong \(path: /],
    [call('read_result', { result: 'none' }), /not in this context/],
    [call('sting', {}), /There is no tool "sting"\. Use .*read_file/],
  ])('the call %j goes back to the model', async (bad, complaint) => {
    scene.model.script(calls(bad), { text: 'Sorry.' });
    const run = await scene.driver.ask('Try');
    expect(run.status).toBe('COMPLETED');
    expect(scene.lastResult()).toMatch(complaint);
  });

  test('NUL and half surrogates are kept, and never reach the provider as invalid JSON', async () => {
    const { driver, model } = scene;
    const odd = 'a\0b\ud83dc';
    model.script(
      { thinking: odd, ...calls(call(odd), call('search_knowledge', `{"query":"x\ud83d"}`)) },
      plan({ name: 'odd', goal: odd }),
      { text: odd },
      { text: `${odd} [1]` },
      { text: 'Still here.' },
    );
    const first = await driver.ask(odd);
    expect(first).toMatchObject({ status: 'COMPLETED', message: odd });
    expect(first.answer).toMatch(/^a\0b.c \[1\]$/);
    const second = await driver.ask('More', { conversationId: first.conversationId });
    expect(second.answer).toBe('Still here.');
    expect(JSON.stringify(model.requests)).not.toMatch(/(?<!\\)\\ud83d/);
    await scene.expectExactTrace(first, second);
  });
});

describe('a stalled stream', () => {
  scene.useRouter({ WAGGLE_MODEL_STALL_MS: '200', WAGGLE_MODEL_ATTEMPTS: '2' });

  test('is hung up on, and is never a short answer', async () => {
    scene.model.respondWith(() => ({ text: 'Half an', stall: true }));
    const run = await scene.driver.ask('Tell');
    expect(run).toMatchObject({ status: 'FAILED', answer: null });
    expect(run.error).toMatch(/stalled/);
    await until(() => scene.model.aborted === 2);
  });
});

describe('a wrong key', () => {
  const key = 'sk-wrong-5Tg8Hq2Lm9Xc4Vb7Nz1K';
  scene.useRouter({ OPENAI_API_KEY: key });

  test('fails at once, keeps the message, and shows no part of any key', async () => {
    const { driver, model, stack } = scene;
    const run = await driver.ask('Keep me');
    expect(run).toMatchObject({ status: 'FAILED', message: 'Keep me' });
    expect(run.error).toMatch(/OPENAI_API_KEY/);
    expect(model.requests).toHaveLength(1);

    const shown = JSON.stringify([
      run,
      await driver.events(run.id),
      await driver.steps(run.id),
      await driver.export(run.id),
      await stack.sql('SELECT data::text FROM events'),
      stack.logs(),
    ]);
    const secrets = [key.slice(0, 8), key.slice(-4), model.env.OPENAI_API_KEY, stack.token];
    expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
  });
});

function usage(inputTokens, outputTokens) {
  return { inputTokens, outputTokens };
}
