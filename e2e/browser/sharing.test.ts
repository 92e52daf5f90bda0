import { calling, gate, onMockedStack } from './mocked.js';

const world = onMockedStack();

async function share(ui, audience, person) {
  await ui.page.getByRole('button', { name: /^Shared?$/ }).click();
  await ui.field(audience).check();
  if (person) await ui.field(person.username).check();
  await ui.click('Save');
  await ui.dialog.waitFor({ state: 'detached' });
}

test('a viewer reads what is shared, live, until the share is taken back', async () => {
  const { ui, model, stack } = world;
  const person = await stack.join({ role: 'VIEWER' });
  const viewer = await world.windowOf(person);
  await viewer.see('Nothing is shared with you yet');
  expect(await viewer.composer.count()).toBe(0);

  model.script({ text: 'Twelve.' });
  await ui.ask('How many hives?');
  await share(ui, 'People that I choose', person);
  await viewer.page.reload();
  await viewer.page.getByRole('main').getByRole('link', { name: 'How many hives?' }).click();
  expect(await viewer.answer()).toBe('Twelve.');

  const held = gate();
  const write = calling('write_file', { path: 'a.md', content: '12' });
  model.script({ text: 'I will.', holdAfterText: held.opened, ...write });
  await ui.send('Write it down');
  await viewer.see('I will.');
  held.open();
  await ui.button('Approve').waitFor();
  await viewer.see('Waiting for a decision');
  const controls = viewer.page.getByRole('main').locator('a, button');
  expect(await controls.filter({ hasText: /Approve|Deny|Stop|Share|Fork/ }).count()).toBe(0);
  expect(await viewer.composer.count()).toBe(0);

  await share(ui, 'Only me');
  await viewer.see('You can no longer read this conversation');
  await viewer.miss('How many hives?');
});

test('a member finds a share in the sidebar, and forks it into a conversation of their own', async () => {
  const { ui, model, stack } = world;
  model.script({ text: 'In June.' }, { text: 'In August.' });
  await ui.ask('When is the harvest?');
  await share(ui, 'Everyone in this workspace');

  const member = await world.windowOf(await stack.join());
  await member.page.getByRole('region', { name: 'Shared with me' }).getByRole('link').click();
  await member.see('admin shares this conversation with you');
  await member.follow('Fork from a step');
  await member.click('Fork');
  await member.dialog.getByRole('textbox').fill('And the second one?');
  await member.click('Fork', member.dialog);
  await member.composer.waitFor();
  expect(await member.answer()).toBe('In August.');
  expect(await ui.turns.count()).toBe(1);
});

test('a turn that is sent from elsewhere appears once, in its place', async () => {
  const { ui, model, stack } = world;
  model.script({ text: 'One.' }, { text: 'Two.' }, { text: 'Three.' });
  await ui.ask('First');
  await stack.driver.ask('Second', { conversationId: ui.page.url().split('/').at(-1) });
  await ui.see('Two.');
  expect(await ui.ask('Third')).toBe('Three.');
  const questions = await ui.turns.getByRole('heading').allInnerTexts();
  expect(questions).toEqual(['First', 'Second', 'Third']);
});
