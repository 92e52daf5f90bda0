import { join } from 'node:path';
import { tempFolder } from '@waggle/testing';
import { documentedSkill, writeFiles } from '../skills/skill-files.js';
import { calling, onMockedStack } from './mocked.js';

const world = onMockedStack();

async function openSkills() {
  await world.ui.follow('Admin');
  await world.ui.follow('Skills');
  return world.ui;
}

test('an admin uploads a folder, tries it, breaks and mends it, and deletes it', async () => {
  const ui = await openSkills();
  const { page } = ui;
  const folder = tempFolder();
  writeFiles(folder, documentedSkill());
  await ui.click('Upload');
  const choosing = page.waitForEvent('filechooser');
  await ui.click('Choose a folder');
  await (await choosing).setFiles(join(folder, 'shipping-cost'));
  await ui.see('4 files');
  await ui.click('Upload', ui.dialog);
  await page.getByRole('link', { name: /^shipping-cost/ }).click();

  await page.getByLabel('zone').fill('europe');
  await page.getByLabel('kg').fill('2');
  await ui.click('Run');
  await ui.see('{"euros": 12.0}');

  await ui.click('rates.csv');
  await ui.click('Remove this file');
  await ui.click('Save');
  await ui.see('there is no rates.csv');
  await ui.click('Add a file');
  await page.getByLabel('Path').fill('rates.csv');
  await ui.click('Add a file', ui.dialog);
  await page.getByRole('textbox', { name: 'rates.csv' }).fill('zone,base,per_kg\nmoon,100,1\n');
  await ui.click('Save');
  await page.getByLabel('zone').fill('moon');
  await page.getByLabel('kg').fill('1');
  await ui.click('Run');
  await ui.see('{"euros": 101.0}');

  await ui.click('Delete');
  await ui.click('Delete', ui.dialog);
  await ui.see('meeting-notes');
  await ui.miss('shipping-cost');
});

test('a new skill is renamed by its contract, and tried in a conversation', async () => {
  const ui = await openSkills();
  await ui.click('New skill');
  await ui.page.getByLabel('Name').fill('draft');
  await ui.click('Create');
  await ui.page
    .getByRole('textbox', { name: 'SKILL.md' })
    .fill('---\nname: greet\ndescription: Greets: warmly\n---\nSay ahoy.');
  await ui.click('Save');
  await ui.page.getByRole('heading', { name: 'greet' }).waitFor();

  world.model.script(calling('skill_greet', {}), { text: 'Ahoy.' });
  await ui.page.getByLabel('Request').fill('the new keeper');
  await ui.click('Start a conversation');
  expect(await ui.answer()).toBe('Ahoy.');
  expect(world.model.requests.at(-1).messages.at(-1).content).toContain('Say ahoy.');
});
