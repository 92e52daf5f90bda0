import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ApiClient, openBrowser, startStack } from '@waggle/testing';
import { column, makePdf, SCAN } from '../make-pdf.js';
import { ADMIN, Workbench } from './workbench.js';

const PROPOSAL = 'We propose a scale that listens to the hum of the hive.';

let stack;
let browser;
let ui;

// One person's first visit, with no model set up. Each test goes on from the one before.
beforeAll(async () => {
  stack = await startStack({ env: { WAGGLE_ADMIN_TOKEN: '', WAGGLE_MAX_MESSAGE_CHARS: '500' } });
  browser = await openBrowser();
  ui = await Workbench.open(browser, stack.url);
}, 240_000);
afterEach(() => expect(ui.faults).toEqual([]));
afterAll(async () => {
  await browser?.close();
  await stack?.stop();
});

test('the first run leads to a cited answer from an uploaded PDF', async () => {
  await ui.page.goto('/');
  await ui.see('Open the set-up link');
  await ui.setUp(stack);
  await ui.see('It is not a language model');

  await ui.attach('scale.pdf', makePdf([column(['Hives are hard to weigh.', PROPOSAL]), SCAN]));
  await ui.see('scanned pages were not read: 2');
  expect(await ui.ask('What does this paper propose?')).toContain(PROPOSAL);

  const quote = ui.turn.getByRole('paragraph').filter({ hasText: PROPOSAL });
  await quote.getByRole('button', { name: 'Source 1: scale.pdf' }).click();
  await ui.see('Page 1', ui.dialog);
  expect(await ui.dialog.locator('mark').innerText()).toBe(PROPOSAL);
  await ui.click('Close');

  await ui.click('1 tool call · 1 source');
  await ui.see('read_file');
}, 120_000);

test('bad input is explained, and what was typed stays', async () => {
  await ui.follow('New conversation');
  await ui.see('What shall we work on?');
  await ui.composer.press('Enter');
  await ui.see('The message is empty');

  await ui.composer.fill('x'.repeat(501));
  await ui.composer.press('Enter');
  await ui.see('501 characters, and the limit is 500');
  expect(await ui.composer.inputValue()).toHaveLength(501);

  await ui.composer.fill('What is in it?');
  await ui.attach('locked.pdf', makePdf([column(['Secret'])], { locked: true }));
  await ui.see('password');
  await ui.click('Send');
  await ui.see('locked.pdf could not be attached');
  await ui.click('Remove locked.pdf');
  await ui.miss('could not be attached');

  await ui.page.reload();
  expect(await ui.composer.inputValue()).toBe('What is in it?');
});

test('an example task writes its file once that is approved on the approvals page', async () => {
  await ui.click('Read the project notes, get the time and write summary.md');
  await ui.click('Send');
  await ui.see('An action needs your decision');
  await ui.follow('Approvals 1');
  await ui.page.getByRole('heading', { name: 'Approvals' }).waitFor();
  await ui.click('Approve');
  await ui.see('Nothing waits for you');

  await ui.page.goBack();
  expect(await ui.answer()).toContain('I wrote this to summary.md');
  const written = await readFile(join(stack.dataDir, 'workspace', 'summary.md'), 'utf8');
  expect(written).toContain('18,000 euros');
});

test('an API token works until it is revoked', async () => {
  await ui.follow('Settings');
  await ui.click('New token');
  await ui.page.getByLabel('Name').fill('nightly');
  await ui.click('Create');
  const client = new ApiClient(stack.url, await ui.dialog.locator('pre').innerText());
  const whoAmI = () => client.query('{ viewer { username } }');
  expect(await whoAmI()).toEqual({ viewer: { username: ADMIN.username } });
  await ui.click('Close');

  await ui.click('Revoke');
  await ui.click('Revoke', ui.dialog);
  await ui.see('You have no tokens');
  await expect(whoAmI()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('after signing out, a link to a conversation asks for the password and then opens', async () => {
  await ui.follow('What does this paper propose?');
  await ui.turn.waitFor();
  const link = ui.page.url();
  await ui.click('Workspace');
  await ui.page.getByRole('menuitem', { name: 'Sign out' }).click();
  await ui.see('Sign in to Waggle');

  await ui.page.goto(link);
  await ui.enter({ ...ADMIN, password: 'not the password' }, 'Sign in');
  await ui.page.getByRole('alert').waitFor();
  await ui.enter(ADMIN, 'Sign in');
  expect(await ui.answer()).toContain(PROPOSAL);
});

test('a phone in Chinese has the menu, and the examples in Chinese', async () => {
  await ui.page.setViewportSize({ width: 390, height: 800 });
  await ui.click('Open the menu');
  await ui.follow('Settings', ui.dialog);
  await ui.page.getByLabel('Language').selectOption('中文');
  await ui.see('设置');

  await ui.page.goto('/');
  await ui.click('每周可以远程办公几天？');
  await ui.click('发送');
  expect(await ui.answer()).toContain('三天');
});
