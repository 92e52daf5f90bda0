import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, makeRepository, publishAgent } from '@waggle/testing';
import { call, edit, newFolder, PROJECT, read } from '../folders/site.js';
import { onMockedStack } from './mocked.js';

const root = newFolder();
const world = onMockedStack({ env: { WAGGLE_FOLDER_ROOTS: root } });

test('an admin sets a repository up, and an engineer mends it and downloads the patch', async () => {
  const { ui, model, stack } = world;
  const { page } = ui;
  const path = makeRepository(join(root, 'app'), PROJECT);
  const fill = (label, text) => ui.dialog.getByLabel(label, { exact: true }).fill(text);

  await ui.follow('Instance');
  await ui.follow('Folders');
  await ui.click('Attach folder');
  await fill('Path', newFolder());
  await ui.click('Attach folder', ui.dialog);
  await ui.see('lies under WAGGLE_FOLDER_ROOTS');
  await fill('Path', path);
  await ui.click('Attach folder', ui.dialog);
  await page.getByRole('row', { name: /app.*Git repository/ }).waitFor();

  await ui.follow('Commands');
  await ui.click('Register command');
  await fill('Name', 'test');
  await fill('Description', 'Runs the tests.');
  await fill('Command', 'npm test');
  await ui.dialog.getByLabel('trust it to run unconfined').check();
  await ui.click('Add secret');
  await fill('Variable', 'API_TOKEN');
  await fill('Value', 'hunter2');
  await ui.click('Save');
  await ui.see('API_TOKEN', page.getByRole('region', { name: 'test' }));

  await ui.click('Edit');
  await fill('Command', 'npm test --silent');
  await ui.click('Save');
  await ui.see('Enter the value of API_TOKEN');
  await ui.click('Remove secret');
  await ui.click('Save');
  await ui.miss('API_TOKEN');

  const steps = [
    read('app/sum.js'),
    edit(
      'app/sum.js',
      '1;\nexport const sum = (a, b) => a - b',
      '0;\nexport const sum = (a, b) => a + b',
    ),
    call('cmd_test'),
    call('git_commit', { message: 'Mend the sum' }),
  ];
  model.script(...steps.map((step) => ({ toolCalls: [step] })), { text: 'Mended.' });
  const { driver } = stack;
  const profileId = await publishAgent(stack, 'engineering');
  const { conversationId } = await driver.asking(await driver.send('Mend it', { profileId }));
  await page.goto(`/w/${stack.workspaceId}/c/${conversationId}`);
  for (const shown of ['+export const start = 0;', '$ npm test --silent', 'Commit tree']) {
    await ui.click('Approve', ui.approval(shown));
  }
  expect(await ui.answer()).toBe('Mended.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('All is well');

  await page.getByRole('button', { name: /waggle\/\w+ 1 file/ }).click();
  await ui.see('sum.js', ui.dialog);
  await ui.see('1 commit', ui.dialog);
  const downloading = page.waitForEvent('download');
  await ui.follow('Download patch');
  git(path, ['apply'], readFileSync(await (await downloading).path()));
  expect(readFileSync(join(path, 'sum.js'), 'utf8')).toContain('a + b');

  await ui.click('Discard changes');
  await ui.click('Discard changes', page.getByRole('dialog', { name: 'Discard changes' }));
  await ui.miss('1 file');
});
