import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { calling, onMockedStack } from './mocked.js';
import { Workbench } from './workbench.js';

const world = onMockedStack();

const group = (ui, name) => ui.page.getByRole('group', { name, exact: true });

async function openCapabilities(ui, tab) {
  await ui.follow('Admin');
  await ui.follow('Capabilities');
  await ui.follow(tab);
}

test('invite, join, be refused, be granted, ask, approve, find it in the audit log', async () => {
  const { ui, model, stack, browser } = world;
  await openCapabilities(ui, 'Who approves');
  await ui.page.getByLabel(/^Always/).check();
  await ui.click('Save');
  await ui.see('Saved.');

  await ui.follow('Members');
  await ui.click('Invite');
  await ui.field('general').uncheck();
  await ui.field('sales').check();
  await ui.click('Create link');
  const ann = await Workbench.open(browser, stack.url);
  await ann.page.goto(await ui.dialog.locator('pre').innerText());
  await ann.enter({ username: 'Ann', password: 'a password' }, 'Create account');

  await ann.see('No agent for your jobs');
  await ann.composer.fill('Note my secret quokka');
  await ann.click('Send');
  await ann.see('This agent is for people with the job "general"');

  await ui.page.reload();
  await ui.click('Edit', ui.row('Ann'));
  await ui.field('general').check();
  await ui.click('Save');
  await ui.see('general', ui.row('Ann'));

  const write = { path: 'note.md', content: 'Honey\n', approval_reason: 'To keep a note' };
  model.script(calling('write_file', write), { text: 'Noted.' });
  await ann.click('Send');
  await ann.see('Waiting for admin to approve');
  expect(await ann.button('Approve').count()).toBe(0);

  await ui.page.getByRole('link', { name: /^Approvals/ }).click();
  for (const text of ['In a run of Ann', 'To keep a note', '+Honey']) await ui.see(text);
  expect(await ui.page.content()).not.toContain('quokka');
  expect(await ui.page.getByLabel('for the rest of this run').count()).toBe(0);
  const note = join(stack.dataDir, 'workspace', 'note.md');
  expect(existsSync(note)).toBe(false);
  await ui.click('Approve');
  expect(await ann.answer()).toBe('Noted.');
  expect(existsSync(note)).toBe(true);

  await ui.follow('Admin');
  await ui.follow('Audit log');
  await ui.see('admin', ui.row('approval.approved'));
  for (const action of ['member.joined', 'access.refused', 'tool.succeeded']) {
    await ui.see('Ann', ui.row(action));
  }
  await ann.close();
});

test('a pack is written, put into a job, explained, and taken out by a reset', async () => {
  const { ui, model } = world;
  await openCapabilities(ui, 'Packs');
  await ui.follow('New pack');
  await ui.field('Name').fill('Write');
  await ui.click('Add rule', group(ui, 'Deny'));
  await ui.field('Name or pattern').fill('command:deploy/*');
  expect(await ui.field('Name or pattern').inputValue()).toBe('deploy/*');
  await ui.field('Name or pattern').fill('Tool： write_*');
  await ui.click('Add rule', group(ui, 'Allow'));
  await ui.click('Save');
  await ui.see('The name write is taken');
  await ui.field('Name').fill('careful');
  await ui.field('crm', group(ui, 'Conflicts with')).check();
  await ui.click('Save');
  await ui.see(/^deny tool:write_\*$/, ui.row('careful'));

  await ui.follow('Jobs');
  await ui.follow('general');
  await ui.field('careful').check();
  await ui.field('crm').check();
  await ui.click('Save');
  await ui.see(/careful.*crm/, ui.page.getByRole('alert'));
  await ui.field('crm').uncheck();
  await ui.click('Save');
  await ui.see('Changed', ui.row('general'));

  await ui.follow('Why?');
  await ui.see('Denied', ui.row('write_file'));
  await ui.see('careful', ui.row('write_file'));
  await ui.see('No approval needed', ui.row('read_file'));
  await ui.field('Tool').fill('mcp:crm/search');
  await ui.click('Check');
  await ui.see('not in this workspace', ui.row('mcp:crm/search'));

  await ui.follow('New conversation');
  model.script({ text: 'Hello.' });
  await ui.ask('Hello');
  const offered = model.requests.at(-1).tools.map((tool) => tool.function.name);
  expect(offered).toContain('read_file');
  expect(offered).not.toContain('write_file');

  await openCapabilities(ui, 'Jobs');
  await ui.follow('general');
  await ui.confirm('Reset');
  await ui.follow('Packs');
  await ui.follow('careful');
  await ui.confirm('Delete');
  await ui.follow('Jobs');
  await ui.follow('Why?');
  await ui.see('Allowed', ui.row('write_file'));
});
