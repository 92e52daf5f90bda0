import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { calling, gate, onMockedStack } from './mocked.js';

const world = onMockedStack();

const writing = (...paths) =>
  calling('write_file', ...paths.map((path) => ({ path, content: 'Honey\n' })));
const exists = (path) => existsSync(join(world.stack.dataDir, 'workspace', path));

test('parallel calls are reviewed together, and a denial takes its reason to the model', async () => {
  const { ui, model } = world;
  model.script(writing('yes.md', 'no.md'), { text: 'One of two.' });
  await ui.send('Write two files');
  await ui.see('2 actions need your decision');
  await ui.page.reload();

  const card = ui.page.getByRole('group').first();
  for (const text of ['write_file', 'Writes', 'Asked by main agent', '+Honey']) {
    await ui.see(text, card);
  }
  const shown = await card
    .getByRole('figure', { name: 'Exact arguments' })
    .locator('pre')
    .innerText();
  expect(JSON.parse(shown)).toEqual({ path: 'yes.md', content: 'Honey\n' });
  expect(exists('yes.md')).toBe(false);

  await ui.click('Deny', ui.approval('no.md'));
  await ui.page.getByLabel('Reason').fill('One is enough');
  await ui.click('Deny', ui.approval('no.md'));
  await ui.see('An action needs your decision');
  await ui.click('Approve');

  expect(await ui.answer()).toBe('One of two.');
  expect([exists('yes.md'), exists('no.md')]).toEqual([true, false]);
  expect(model.requests.at(-1).messages.at(-1).content).toContain('One is enough');
});

test('a tool that is allowed for the run stops asking, until that is taken back', async () => {
  const { ui, model } = world;
  const third = gate();
  model.script(writing('1.md'), writing('2.md'), {
    text: 'Now the third.',
    holdAfterText: third.opened,
    ...writing('3.md'),
  });
  await ui.send('Write three files');
  await ui.page.getByLabel('Allow write_file for the rest of this run').check();
  await ui.click('Approve');
  await ui.see('Now the third.');
  expect(exists('2.md')).toBe(true);

  await ui.click('Take back');
  await ui.miss('runs without asking');
  third.open();
  await ui.approval('3.md').waitFor();
  await ui.click('Stop');
  await ui.answer();
  expect(await ui.approval('3.md').count()).toBe(0);
  expect(exists('3.md')).toBe(false);
});

test('a person settles a call whose outcome is unknown', async () => {
  const { ui, model, stack } = world;
  // The result is never stored, as when the tool-runner dies straight after writing.
  await stack.sql(`
    CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
    CREATE TRIGGER lose BEFORE UPDATE OF result ON effects FOR EACH ROW EXECUTE FUNCTION lose()`);
  model.script(writing('lost.md'), { text: 'Good to know.' });
  await ui.send('Write a file');
  await ui.click('Approve');
  await ui.see('nobody knows whether it took effect', ui.approval('lost.md'));
  await stack.sql('DROP TRIGGER lose ON effects');

  await ui.click('It happened');
  expect(await ui.answer()).toBe('Good to know.');
  expect(model.requests.at(-1).messages.at(-1).content).toMatch(/happened|took effect/);
});
