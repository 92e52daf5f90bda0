import { until } from '@waggle/testing';
import { calling, gate, onMockedStack } from './mocked.js';

const world = onMockedStack({
  processes: [['gateway'], ['router', 'tool-runner', 'intake']],
  env: { WAGGLE_MODEL_ATTEMPTS: '2', WAGGLE_MODEL_BACKOFF_MS: '10' },
});

test('steps, thinking, sources and Markdown show while the answer streams', async () => {
  const { ui, model } = world;
  const end = gate();
  model.script(
    { thinking: 'The notes will say.', ...calling('read_file', { path: 'project-notes.md' }) },
    { text: 'It is a garden [1], with **four hives', holdAfterText: end.opened },
  );
  await ui.send('What is the project?');
  await ui.see('four hives', ui.turn.locator('strong'));
  await ui.click('Writing…');
  await ui.see('read_file');
  await ui.click('Thinking');
  await ui.see('The notes will say.');
  await ui.turn.getByRole('paragraph').getByRole('button', { name: 'Source 1:' }).click();
  await ui.see('project-notes.md', ui.dialog);

  end.open();
  expect(await ui.answer()).not.toContain('The notes will say.');
});

test('an answer comes whole and once through a reload and a gateway restart', async () => {
  const { ui, model, stack } = world;
  const [first, second] = [gate(), gate()];
  model.script(
    { text: 'First half.', holdAfterText: first.opened, ...calling('current_time', {}) },
    { text: 'Second half.', holdAfterText: second.opened },
  );
  await ui.send('Take your time');
  await ui.see('First half.');
  await ui.page.reload();
  await ui.see('First half.');

  const [gateway] = stack.processes;
  await gateway.stop('SIGKILL');
  await ui.see('Reconnecting…');
  await ui.composer.fill('Are you there?');
  await ui.click('Queue');
  await ui.see('Waggle cannot be reached');
  expect(await ui.composer.inputValue()).toBe('Are you there?');

  first.open();
  await gateway.restart();
  await ui.see('Second half.');
  await ui.miss('Reconnecting…');
  const streamed = await ui.turn.locator('.markdown').innerText();
  expect(streamed).toMatch(/^First half\.\s+Second half\.$/);
  second.open();
  expect(await ui.answer()).toBe(streamed);
});

test('Stop ends the stream and keeps the partial answer', async () => {
  const { ui, model } = world;
  const { aborted } = model;
  model.script({ text: 'So far so good', stall: true });
  await ui.send('Write a long story');
  await ui.see('So far so good');
  await ui.click('Stop');
  expect(await ui.answer()).toBe('So far so good');
  await ui.see('Stopped before it was finished');
  await until(() => model.aborted > aborted);
});

test('one message steers the run, another waits for its end, and both stay', async () => {
  const { ui, model } = world;
  const end = gate();
  model.script(
    { text: 'In English.', holdAfterText: end.opened },
    { text: 'En français.' },
    { text: 'De rien.' },
  );
  await ui.send('Say something');
  await ui.see('In English.');
  await ui.composer.fill('Use French');
  await ui.click('Steer now');
  await ui.see('Not read yet');
  await ui.send('Thank you');
  await ui.see('Queued behind the current answer');

  end.open();
  expect(await ui.answer()).toBe('De rien.');
  expect(model.requests.at(-2).messages.at(-1).content).toContain('Use French');
  await ui.miss('Not read');
  await ui.page.reload();
  await ui.see('Use French', ui.turns.first());
  await ui.see('En français.', ui.turns.first());
});

test.each([
  ['a wrong key', [{ status: 401 }], 'Check OPENAI_API_KEY'],
  ['a provider that is down', [{ status: 503 }, { text: 'Half', cut: true }], 'Tried 2 times'],
])('%s is explained, and Retry answers the kept message', async (_, failures, explanation) => {
  const { ui, model } = world;
  model.script(...failures, { text: 'Here I am.' });
  expect(await ui.ask('Anyone home?')).toBe('');
  await ui.see(explanation, ui.turn.getByRole('alert'));
  await ui.click('Retry');
  await ui.see('Here I am.');
  expect(model.requests.at(-1).messages.at(-1).content).toContain('Anyone home?');
});

test('tasks show their progress, results and steps', async () => {
  const { ui, model } = world;
  const end = gate();
  const tasks = [
    { name: 'count', goal: 'Count the hives', returns: ['hives'] },
    { name: 'report', goal: 'Write it up', needs: ['count'] },
  ];
  model.script(
    calling('run_tasks', { tasks }),
    { ...calling('submit_result', { result: { hives: 417 } }), holdAfterText: end.opened },
    { text: 'A fine year.' },
    { text: 'All done.' },
  );
  const task = (goal) =>
    ui.page.getByRole('list', { name: 'Tasks' }).locator('> li').filter({ hasText: goal });
  await ui.send('Report on the hives');
  await ui.see('Running', task('Count the hives'));
  await ui.see('Pending', task('Write it up'));
  end.open();
  expect(await ui.answer()).toBe('All done.');

  await ui.page.reload();
  await ui.click('Result', task('Write it up'));
  await ui.see('A fine year.');
  await ui.click('Result', task('Count the hives'));
  await ui.see('417');
  await ui.click('Steps', task('Count the hives'));
  await ui.see('submit_result');
});

test('an answer that nests too deep for Markdown is shown as it was written', async () => {
  const text = `${'>'.repeat(4000)} deep`;
  world.model.script({ text, pieces: 1 });
  expect(await world.ui.ask('Go deep')).toBe(text);
});

test("a model's and a person's text stays text", async () => {
  const { ui, model, stack } = world;
  const script = '<script>window.ran = true</script>';
  const picture = '<img src="/seen.png" onerror="window.ran = true">';
  const asked = [];
  ui.page.on('request', (request) => asked.push(request.url()));
  model.script({
    text: [
      script,
      picture,
      `![chart](${model.url}/seen.png)`,
      `![logo](${stack.url}/seen.png)`,
      '[press](javascript:window.ran=true)',
    ].join('\n\n'),
  });
  const answer = await ui.ask(picture);
  expect(answer).toContain(script);
  expect(answer).toContain(picture);
  expect(await ui.turn.locator('script, img, a[href^="javascript"]').count()).toBe(0);
  expect(await ui.turn.getByRole('link', { name: 'chart' }).count()).toBe(1);
  expect(await ui.page.evaluate('window.ran')).toBeUndefined();
  expect(asked.filter((url) => url.includes('seen.png'))).toEqual([]);
});
