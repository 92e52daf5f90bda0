import { openBrowser, startMockProvider, startStack } from '@waggle/testing';
import { Workbench } from './workbench.js';

let stack, browser, ui, model;

// One admin, who starts on the offline model. Each test goes on from the one before.
beforeAll(async () => {
  model = await startMockProvider();
  stack = await startStack();
  browser = await openBrowser();
  ui = await Workbench.open(browser, stack.url);
  await ui.setUp(stack);
}, 240_000);
afterEach(() => expect(ui.faults).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await stack?.stop();
  await model?.close();
});

const field = (label) => ui.page.getByLabel(label, { exact: true });
const card = () => ui.page.getByRole('region', { name: 'Lab' });
const row = (name) => card().getByRole('group', { name });

async function save() {
  await ui.click('Save');
  await ui.dialog.waitFor({ state: 'detached' });
}

async function openProviders() {
  await ui.follow('Instance');
  await ui.follow('Providers');
}

test('a newcomer connects a model, and the next message uses it', async () => {
  await ui.follow('Connect a language model');
  await ui.click('Add provider');
  await field('Kind').selectOption('compatible');
  await field('Name').fill('Lab');
  await field('Base URL').fill(model.url);
  await field('API key').fill('sk-not-the-right-one');
  await field('Model name').fill('main');
  await ui.click('Test');
  await ui.see('Lab did not accept the key');
  const [frame, alert] = await Promise.all(
    [ui.dialog, ui.dialog.getByRole('alert')].map((each) => each.boundingBox()),
  );
  expect(alert.y + alert.height).toBeLessThanOrEqual(frame.y + frame.height);

  await field('API key').fill(model.env.OPENAI_API_KEY);
  await ui.miss('did not accept');
  model.script({ text: 'OK' }, { text: 'From the lab.' });
  await ui.click('Test');
  await ui.see('The model answered in');
  await save();
  await ui.see('Default', row('main'));

  await ui.follow('New conversation');
  await ui.see('What shall we work on?');
  await ui.miss('offline model');
  expect(await ui.ask('Hello')).toBe('From the lab.');
}, 120_000);

test('a changed base URL needs the key again', async () => {
  await openProviders();
  await ui.click('Edit', card().locator('header'));
  expect(await field('API key').inputValue()).toBe('');
  await field('Base URL').fill(`${model.url}/other`);
  await ui.click('Save');
  await ui.see('Enter the key again');
  await field('Base URL').fill(model.url);
  await save();
});

test('a fallback takes over, and shows in the steps', async () => {
  await ui.click('Add model');
  await field('Model name').fill('spare');
  await save();
  await ui.click('Edit', row('main'));
  await field('Input price').fill('0.27');
  await field('Output price').fill('1.1');
  await field('Fallback model').selectOption({ label: 'spare (Lab)' });
  await save();
  await ui.see('$0.27 in, $1.10 out per million · Falls back to lab::spare');

  model.script({ text: 'OK' }, { status: 402 }, { text: 'From the spare.' });
  await ui.click('Test', row('spare'));
  await ui.see('The model answered in', row('spare'));
  await ui.follow('New conversation');
  await ui.see('What shall we work on?');
  expect(await ui.ask('Hello again')).toBe('From the spare.');
  await ui.turn.getByRole('button', { expanded: false }).first().click();
  await ui.see('The fallback model lab::spare took over.');
}, 120_000);

test('the default is changed before it is removed', async () => {
  await openProviders();
  await field('Default model').selectOption({ label: 'spare (Lab)' });
  await ui.see('Default', row('spare'));
  await ui.click('Remove', row('main'));
  await ui.click('Remove', ui.dialog);
  await row('main').waitFor({ state: 'detached' });
  expect((await stack.client.query('{ model { name } }')).model.name).toBe('spare');
});
