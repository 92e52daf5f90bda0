import { onMockedStack } from './mocked.js';

const world = onMockedStack();

const systemPrompt = () => world.model.requests.at(-1).messages[0].content;

async function openAgents(ui, area = 'Admin') {
  await ui.follow(area);
  await ui.follow('Agents');
}

async function create(ui, name) {
  await openAgents(ui);
  await ui.click('New agent');
  await ui.field('Name').fill(name);
  await ui.click('Create');
  await ui.field('SOUL').waitFor();
}

async function publish(ui, identity, number) {
  await ui.field('IDENTITY').fill(identity);
  await ui.click('Publish');
  await ui.see(`Version ${number}`);
}

test('a profile is published, picked, kept, compared, restored and archived', async () => {
  const { ui, model, stack } = world;
  model.respondWith(() => ({ text: 'Yes.' }));
  await create(ui, 'Ida');
  const page = ui.page.url();
  await publish(ui, 'I keep bees.', 1);

  await ui.follow('New conversation');
  await ui.pickAgent('Ida');
  await ui.ask('Who are you?');
  const conversation = ui.page.url();
  expect(systemPrompt()).toContain('I keep bees.');

  await ui.page.goto(page);
  await publish(ui, 'I keep wasps.', 2);
  await ui.page.goto(conversation);
  await ui.ask('And now?');
  expect(systemPrompt()).toContain('I keep wasps.');
  await ui.see('Ida · version 1', ui.turns.first());
  await ui.see('Ida · version 2', ui.turn);
  await ui.pickAgent('Waggle');
  await ui.ask('And you?');
  expect(systemPrompt()).not.toContain('I keep');

  await ui.page.goto(`${page}/versions`);
  await ui.see('-I keep bees.');
  await ui.see('+I keep wasps.');
  await ui.confirm('Restore', ui.row('Version 1'));
  await ui.see('In use', ui.row('Version 3'));
  const fingerprint = (name) => ui.row(name).locator('code').textContent();
  expect(await fingerprint('Version 3')).toMatch(/^[\da-f]{64}$/);
  expect(await fingerprint('Version 3')).toBe(await fingerprint('Version 1'));

  await ui.click('Make a copy');
  await ui.click('Create');
  expect(await ui.field('IDENTITY').inputValue()).toBe('I keep bees.');

  const member = await world.windowOf(await stack.join());
  await openAgents(member, 'Team');
  await member.row('Ida').waitFor();
  expect(await member.row('Copy of Ida').count()).toBe(0);
  await member.follow('Ida');
  await member.see('I keep bees.');
  expect(await member.page.getByRole('textbox').count()).toBe(0);

  await ui.page.goto(page);
  await ui.confirm('Archive');
  await ui.see('Archived');
  await ui.follow('All agents');
  await ui.field('Show the archived ones').click();
  await ui.follow('Ida');
  await ui.confirm('Bring back');
  await ui.button('Archive').waitFor();
});

test('unsaved edits outlive the page, a limit, and what someone else saves', async () => {
  const { ui, stack } = world;
  await create(ui, 'Max');
  const id = ui.page.url().split('/').at(-1);
  await ui.field('SOUL').fill('🐝'.repeat(20_001));
  await ui.see('20,001 / 20,000');
  await ui.field('SOUL').fill('Mine.');
  await ui.field('All skills that its job grants').uncheck();
  await ui.field('Skills').fill('report-*，charts\n\n');
  await ui.follow('All agents');
  await ui.see('Unsaved edits', ui.row('Max'));
  await ui.page.reload();
  await ui.follow('Max');
  expect(await ui.field('SOUL').inputValue()).toBe('Mine.');

  await stack.client.query(
    `mutation ($id: ID!) {
      saveProfileDraft(id: $id, content: {name: "Max", job: "general", agents: "Theirs."}) { id }
    }`,
    { id },
  );
  await ui.click('Save draft');
  await ui.click('Keep my edits');
  await ui.click('Save draft');
  await ui.see('The draft is saved');
  const { profile } = await stack.client.query(
    'query ($id: ID!) { profile(id: $id) { draft { content { soul agents skills } } } }',
    { id },
  );
  expect(profile.draft.content).toEqual({
    soul: 'Mine.',
    agents: 'Theirs.',
    skills: ['report-*', 'charts'],
  });

  await ui.field('SOUL').fill('A slip.');
  await ui.confirm('Discard edits');
  await ui.see('The draft is saved');
  expect(await ui.field('SOUL').inputValue()).toBe('Mine.');
});
