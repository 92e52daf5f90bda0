import { readFileSync } from 'node:fs';
import { onMockedStack } from './mocked.js';
import { ADMIN, Workbench } from './workbench.js';

const world = onMockedStack({ env: { WAGGLE_OPEN_REGISTRATION: 'true' } });

let guest;
beforeEach(async () => {
  guest = await Workbench.open(world.browser, world.stack.url);
});
afterEach(() => guest.close());

/** The link or head that a dialog shows for copying. */
async function taken(ui) {
  const text = await ui.dialog.locator('pre').innerText();
  await ui.click('Close');
  return text;
}

async function invite(ui, choose = async () => undefined) {
  await ui.follow('Admin');
  await ui.click('Invite');
  await choose();
  await ui.click('Create link');
  return taken(ui);
}

test('someone is invited, joins, is given a role, and is removed', async () => {
  const { ui } = world;
  const link = await invite(ui, async () => {
    await ui.page.getByLabel(/^Viewer/).check();
    await ui.page.getByLabel('sales').check();
  });
  await guest.page.goto(link);
  await guest.see('admin has invited you, with the role Viewer');
  await guest.enter({ username: 'ADMIN', password: 'a password' }, 'Create account');
  await guest.see('This username is taken');
  await guest.enter({ username: 'Ann', password: 'a password' }, 'Create account');
  await guest.follow('Team');
  await guest.see('sales', guest.row('Ann'));
  expect(
    await guest.page.getByRole('navigation', { name: 'Team' }).getByRole('link').allInnerTexts(),
  ).not.toContain('Invitations');
  await guest.page.goto(`/w/${world.stack.workspaceId}/instance/users`);
  await guest.see('This page is not open to you');

  await ui.page.reload();
  await ui.click('Edit', ui.row('Ann'));
  await ui.page
    .getByLabel(/^Member/)
    .and(ui.page.getByRole('radio'))
    .check();
  await ui.click('Save');
  await ui.see('Member', ui.row('Ann'));
  await ui.confirm('Remove', ui.row('Ann'));
  await ui.miss('Ann');
  await guest.page.goto('/');
  await guest.see('You have no workspace yet');
  await guest.page.goto(link);
  await guest.see('This link does not work');
});

test('a registered account waits for an invitation, joins with it, and leaves', async () => {
  const { ui } = world;
  await guest.page.goto('/');
  await guest.follow('Create an account');
  await guest.see('once an admin has invited you');
  await guest.enter({ username: 'Bob', password: 'a password' }, 'Create account');
  await guest.see('You have no workspace yet');
  await guest.follow('Settings');
  await guest.see('This one');
  await guest.button('Change password').waitFor();
  await guest.follow('Back');
  await guest.see('You have no workspace yet');

  const link = await invite(ui, async () => {
    await ui.page.getByLabel('Note').fill('For Bob');
    await ui.page.getByLabel('People', { exact: true }).fill('2');
  });
  await guest.page.goto(link);
  await guest.click('Join as Bob');
  await guest.follow('Team');
  await guest.follow('General');
  await guest.confirm('Leave');
  await guest.click('Sign out');
  await guest.see('Sign in to Waggle');

  await ui.follow('Invitations');
  await ui.see('1/2', ui.row('For Bob'));
  await guest.page.goto(link);
  await guest.click('I already have an account');
  await guest.enter({ username: 'bob', password: 'a password' }, 'Sign in and join');
  await guest.composer.waitFor();
});

test('an instance admin resets a password, and its owner changes it and ends a sign-in', async () => {
  const { ui, stack } = world;
  const { username } = await stack.join({ username: 'Cat' });
  await ui.follow('Instance');
  await ui.click('Reset password', ui.row(username));
  await ui.click('Create link');
  await guest.page.goto(await taken(ui));
  await guest.page.getByLabel('New password').fill('the second one');
  await guest.click('Set password');

  await guest.follow('Settings');
  await guest.see('This one');
  await guest.click('Change password');
  await guest.page.getByLabel('Current password').fill('the second one');
  await guest.page.getByLabel('New password').fill('the third one');
  await guest.click('Change password', guest.dialog);
  await guest.see('Your password is changed');
  await guest.click('Close');
  await stack.client.query(
    'mutation { signIn(username: "Cat", password: "the third one") { token } }',
  );
  await guest.page.reload();
  await guest.confirm('End');
  await guest.miss(/^node$/);
  await guest.click('History of your account');
  await guest.see('session.revoked');

  await ui.confirm('Disable', ui.row(username));
  await ui.see('Disabled', ui.row(username));
  await guest.page.reload();
  await guest.see('Sign in to Waggle');
  await ui.confirm('Unmake admin', ui.row(ADMIN.username));
  await ui.see('This is the last admin of the instance');
});

test('the audit log is filtered, exported and verified', async () => {
  const { ui, stack } = world;
  await stack.join({ username: 'Dan' });
  await ui.follow('Admin');
  await ui.follow('Audit log');
  await ui.see('invitation.created');
  await ui.page.getByLabel('Person').fill('dan');
  await ui.click('Filter');
  await ui.miss('invitation.created');
  await ui.click('Details', ui.row('member.joined'));
  await ui.see('"role": "MEMBER"', ui.dialog);
  await ui.click('Close');

  await ui.click('Export');
  const downloading = ui.page.waitForEvent('download');
  await ui.follow('CSV');
  const csv = readFileSync(await (await downloading).path(), 'utf8');
  expect(csv.trim().split('\r\n')).toEqual([expect.any(String), expect.stringContaining('"Dan"')]);

  await ui.confirm('Verify');
  await ui.see(/All \d+ entries are intact/);
  const head = await taken(ui);
  await ui.click('Verify');
  await ui.page.getByLabel('A head that you kept').fill(head.replace(/\w{64}$/, '0'.repeat(64)));
  await ui.click('Verify', ui.dialog);
  await ui.see('The log cannot be trusted from entry 1 on');
});
