import { resolve } from 'node:path';
import { startPeer } from '../mcp/peer.js';
import { calling, onMockedStack } from './mocked.js';

const world = onMockedStack();

const open = (path) => world.ui.page.goto(`/w/${world.stack.workspaceId}/${path}`);
const region = (name) => world.ui.page.getByRole('region', { name, exact: true });

test('an admin adds an MCP server, sets a risk, and sees it fail', async () => {
  const { ui } = world;
  const annotations = { readOnlyHint: true };
  const peer = await startPeer([
    { name: 'find_customer', description: 'Find a customer by name.', annotations },
    { name: 'merge_customers', description: 'Merge two records into one.' },
  ]);
  try {
    await open('admin/mcp');
    await ui.click('Add server');
    await ui.dialog.getByLabel('Name').fill('crm');
    await ui.dialog.getByLabel('URL', { exact: true }).fill(peer.url);
    await ui.dialog.getByLabel('It may be on a private network').check();
    await ui.click('Add header');
    await ui.dialog.getByLabel('Header', { exact: true }).fill('Authorization');
    await ui.dialog.getByLabel('Value').fill('Bearer typed-in');
    await ui.click('Save and test');
    await ui.see('Healthy');
    await ui.see('sales', region('crm'));

    await ui.click('2 tools, 2 on');
    const tool = ui.page.getByRole('listitem', { name: 'find_customer' });
    await tool.getByLabel('Risk').selectOption('READ');
    await tool.locator('option[value=READ]:checked').waitFor({ state: 'attached' });
    await ui.click('Edit');
    await ui.click('Save and test');
    await ui.dialog.waitFor({ state: 'detached' });
    expect(peer.headers.at(-1).authorization).toBe('Bearer typed-in');
    expect(await tool.getByLabel('Risk').inputValue()).toBe('READ');
  } finally {
    peer.close();
  }
  await ui.click('Test');
  await ui.see('ECONNREFUSED');
});

test('a proposal is accepted, edited through a conflict, and restored', async () => {
  const { ui, model, stack } = world;
  const note = { kind: 'decision', text: 'We release on Tuesdays. 每周二发布。' };
  model.script(calling('propose_memory', note), { text: 'I have proposed it.' });
  await ui.ask('Remember our release day');
  await ui.click('Accept');
  await ui.miss('Proposed for the memory');

  await ui.follow('Memory');
  await ui.page.getByRole('link', { name: /We release on Tuesdays/ }).click();
  await ui.click('Edit');
  await ui.page.getByLabel('Text').fill('We release on Thursdays. 每周四发布。');
  await stack.client.query(
    'mutation ($id: ID!) { updateMemory(id: $id, expectedRevision: 1, patch: { kind: FACT, text: "We release on Mondays. 每周一发布。" }) { id } }',
    { id: ui.page.url().split('/').at(-1) },
  );
  await ui.click('Save');
  await ui.see('changed this entry while you were editing');
  expect(await region('Memory entry').locator('del').first().innerText()).toBe('Mondays');
  expect(await ui.page.getByLabel('Kind').inputValue()).toBe('FACT');
  await ui.click('Save yours over theirs');
  await ui.see('3. Edited by');
  expect(await region('History').locator('ins').first().innerText()).toBe('Thursdays');
  await ui.button('Restore this').last().click();
  await ui.see(note.text, region('Memory entry'));
});

test('a plugin is installed from its folder, and removed', async () => {
  const { ui } = world;
  await open('admin/plugins');
  await ui.click('Install plugin');
  const choosing = ui.page.waitForEvent('filechooser');
  await ui.click('Choose a folder');
  await (await choosing).setFiles(resolve('examples/plugins/on-call'));
  await ui.see('Healthy', region('on-call'));
  expect(await region('on-call').innerText()).toMatch(/handover-note.*Dispatcher.*rota/s);
  await ui.click('Remove');
  await ui.click('Remove', ui.dialog);
  await ui.see('No plugin yet');
});
