import { startMockEngine } from '@waggle/testing';
import { onMockedStack } from './mocked.js';

const world = onMockedStack();
let engine;

beforeAll(async () => {
  engine = await startMockEngine('quark', () => [
    { url: 'https://www.bees.test/range', title: '<b>Range</b>', text: 'Bees fly 8 km.' },
  ]);
});
afterAll(() => engine.close());

async function choose({ page }, mode) {
  await page.getByRole('button', { name: /^Web search:/ }).click();
  await page.getByRole('menuitemradio', { name: new RegExp(`^${mode}`) }).click();
}

test('an admin connects an engine and allows a host', async () => {
  const { ui } = world;
  await ui.page.goto(`/w/${world.stack.workspaceId}/instance/web`);
  const row = ui.page.getByRole('group', { name: 'Quark' });
  await ui.click('Connect', row);
  await ui.dialog.getByLabel('Base URL').fill(engine.url);
  await ui.dialog.getByLabel('API key').fill('OS-mistyped');
  await ui.click('Test', ui.dialog);
  await ui.see('Quark did not accept the key');
  await ui.dialog.getByLabel('API key').fill(engine.key);
  await ui.click('Save', ui.dialog);
  await ui.see('In use', row);
  await ui.click('Test', row);
  await ui.see('The engine answered in');

  await ui.page.getByLabel('Host', { exact: true }).fill('not a host');
  await ui.click('Allow');
  await ui.see('Write one host');
  await ui.page.getByLabel('Host', { exact: true }).fill('https://Wiki.test/');
  await ui.click('Allow');
  await ui.see('wiki.test', ui.page.getByRole('listitem'));
});

test('a person forces a search, opens its source, and switches the web off', async () => {
  const { ui, model } = world;
  model.script({ text: 'Bees fly 8 km [1].' }, { text: 'Not sure.' });
  await choose(ui, 'Search first');
  await ui.ask('How far do bees fly?');
  expect(engine.queries.at(-1)).toBe('How far do bees fly?');

  await ui.click('Sources', ui.turn);
  await ui.see('bees.test', ui.dialog);
  await ui.dialog.getByRole('button', { name: /<b>Range<\/b>/ }).click();
  const link = ui.dialog.getByRole('link');
  expect(await link.getAttribute('href')).toBe('https://www.bees.test/range');
  expect(await link.getAttribute('rel')).toContain('noreferrer');
  await ui.page.keyboard.press('Escape');

  await choose(ui, 'No web');
  await ui.ask('And wasps?');
  expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain('web_search');
});
