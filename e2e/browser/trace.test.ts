import { until } from '@waggle/testing';
import { calling, onMockedStack } from './mocked.js';

const world = onMockedStack({
  env: { WAGGLE_MODEL_INPUT_PRICE: '2', WAGGLE_MODEL_OUTPUT_PRICE: '10' },
});

const ANSWER = 'It is a roof garden.';

/** A run of three steps, of which the first has a failed call. */
async function openTrace() {
  const { ui, model } = world;
  model.script(
    calling('read_file', { path: 'missing.md' }),
    calling('read_file', { path: 'project-notes.md' }),
    { text: ANSWER, usage: { inputTokens: 1000, outputTokens: 100 } },
  );
  await ui.ask('What is the project?');
  await ui.follow('Trace');
  await ui.see('Step 3');
}

const step = (text) => world.ui.page.getByRole('listitem').filter({ hasText: text });

test('the trace has each round, its exact request, its cost and the failures', async () => {
  const { ui, model } = world;
  await openTrace();
  const phases = await step('Step 2').getByRole('term').allInnerTexts();
  expect(phases).toEqual(['Goal', 'Decide', 'Tool', 'Observe']);
  await ui.see('1,000 tokens in, 100 out · $0.003', step('Step 3'));

  await ui.click('Request and reply', step('Step 3'));
  const body = (name) => ui.page.getByRole('figure', { name }).locator('pre').innerText();
  expect(JSON.parse(await body('The exact request'))).toEqual(model.requests.at(-1));
  expect(await body('The raw reply')).toContain(ANSWER);

  await ui.page.getByLabel('Failures only').check();
  await ui.miss('project-notes.md');
  await ui.see('missing.md', step('A tool failed'));
});

test('replay goes back and forth without calling the model', async () => {
  const { ui, model } = world;
  await openTrace();
  const calls = model.requests.length;
  await ui.follow('Replay');
  await ui.see(ANSWER);
  await ui.page.getByRole('slider').press('Home');
  await ui.miss(ANSWER);
  await ui.miss('missing.md');
  await ui.click('Play');
  await ui.see('missing.md');
  await ui.page.getByRole('slider').press('End');
  await ui.see(ANSWER);
  expect(model.requests).toHaveLength(calls);
});

test('a fork goes on from a step, with another message and model', async () => {
  const { ui, model } = world;
  await openTrace();
  model.script({ text: 'Another way.' });
  await ui.click('Fork', step('Step 2'));
  await ui.page.getByLabel('New message').fill('Just guess');
  await ui.page.getByLabel('Another model').selectOption({ label: 'Another name…' });
  await ui.page.getByLabel('Model name').fill('larger');
  await ui.click('Fork', ui.dialog);
  expect(await ui.answer()).toBe('Another way.');

  const { model: name, messages } = model.requests.at(-1);
  expect(name).toBe('larger');
  expect(JSON.stringify(messages)).toMatch(/missing\.md.*Just guess/);
  expect(JSON.stringify(messages)).not.toContain('project-notes.md');
});

test('an export opens read-only, and another file is refused', async () => {
  const { ui } = world;
  await openTrace();
  await ui.click('Export this run');
  await ui.see('the contents of the files');
  const download = ui.page.waitForEvent('download');
  await ui.follow('Download');
  const exported = await (await download).path();

  await ui.follow('Runs');
  await ui.click('Import');
  const picker = ui.page.getByLabel('Exported file');
  await picker.setInputFiles('package.json');
  await ui.click('Import', ui.dialog);
  await ui.see('not a run that Waggle exported', ui.dialog.getByRole('alert'));
  await picker.setInputFiles(exported);
  await ui.click('Import', ui.dialog);

  await ui.see('Imported');
  await ui.see('Step 3');
  expect(await ui.button('Fork').count()).toBe(0);
  await ui.follow('Conversation');
  expect(await ui.answer()).toBe(ANSWER);
  expect(await ui.composer.count()).toBe(0);
});

test('a long history comes in pages', async () => {
  const { ui, model, stack } = world;
  model.respondWith(() => ({ text: 'Noted.' }));
  const { conversationId } = await stack.driver.ask('Note 0');
  let last;
  for (let n = 1; n <= 30; n++) last = await stack.driver.send(`Note ${n}`, { conversationId });
  await stack.driver.ended(last);

  await ui.page.goto(`/w/${stack.workspaceId}/c/${conversationId}`);
  await ui.see('Note 30');
  expect(await ui.turns.count()).toBe(20);
  await ui.click('Show earlier messages');
  await ui.see('Note 0', ui.turns.first());
  await ui.ask('Note 31');
  expect(await ui.turns.count()).toBe(32);

  await ui.follow('Runs');
  const runs = ui.page.getByRole('main').getByRole('link', { name: /^Note/ });
  await until(async () => (await runs.count()) === 30);
  await ui.click('Show more', ui.page.getByRole('main'));
  await until(async () => (await runs.count()) === 32);
});
