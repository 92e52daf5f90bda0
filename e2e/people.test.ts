import { join } from 'node:path';
import {
  ApiClient,
  runCli,
  seedDataFolder,
  startMockProvider,
  startStack,
  tempFolder,
  until,
} from '@waggle/testing';

const PASSWORD = 'a new password';

let model, stack, other, stranger, adminId;

beforeAll(async () => {
  model = await startMockProvider({ respond: () => ({ text: 'Working', stall: true }) });
  const env = { ...model.env, WAGGLE_SIGN_IN_FAILURES: '3', WAGGLE_TOKEN_CACHE_MS: '600000' };
  stack = await startStack({ env });
  other = await stack.spawn(['gateway'], { WAGGLE_OPEN_REGISTRATION: 'true' });
  stranger = new ApiClient(stack.url);
  adminId = (await stack.client.query('{ viewer { id } }')).viewer.id;
});

afterAll(async () => {
  await stack?.stop();
  await model?.close();
});

/** Calls one field. Values are written into the document, and a `role` as an enum's. */
async function call(kind, client, field, args, selection) {
  const written = Object.entries(args).map(
    ([name, value]) => `${name}: ${name === 'role' ? value : JSON.stringify(value)}`,
  );
  const list = written.length > 0 ? `(${written.join(', ')})` : '';
  return (await client.query(`${kind} { ${field}${list} ${selection} }`))[field];
}
const get = (client, field, args, selection = '') => call('query', client, field, args, selection);
const act = (client, field, args, selection = '') =>
  call('mutation', client, field, args, selection);
const outcome = (promise) =>
  promise.then(
    () => 'ok',
    ({ code }) => code,
  );

const as = (token, url = stack.url) => new ApiClient(url, token);
const works = async (token, url) =>
  (await outcome(get(as(token, url), 'viewer', {}, '{ id }'))) === 'ok';
const newWorkspace = async (name = 'Team') =>
  (await act(stack.client, 'createWorkspace', { name }, '{ id }')).id;
const invite = (terms, client = stack.client) =>
  act(
    client,
    'createInvitation',
    { workspaceId: stack.workspaceId, role: 'MEMBER', ...terms },
    '{ id code expiresAt }',
  );
const accept = (code, username, password = PASSWORD, client = stranger) =>
  act(client, 'acceptInvitation', { code, username, password }, '{ token }');
const offered = (code) => outcome(get(stranger, 'invitationOffer', { code }, '{ role }'));
const signIn = async (username, password) =>
  (await act(stranger, 'signIn', { username, password }, '{ token }')).token;
const members = (workspaceId, client = stack.client) =>
  get(client, 'members', { workspaceId }, '{ username role jobs }');
const update = (client, args) => act(client, 'updateMember', args, '{ role jobs }');
const setAdmin = (userId, admin, client = stack.client) =>
  act(client, 'setInstanceAdmin', { userId, admin }, '{ instanceAdmin }');
const setDisabled = (userId, disabled) =>
  act(stack.client, 'setUserDisabled', { userId, disabled }, '{ disabled }');
const resetCode = async (userId, client = stack.client) =>
  (await act(client, 'createPasswordReset', { userId }, '{ code }')).code;
const reset = (code, password = PASSWORD) =>
  act(stranger, 'resetPassword', { code, password }, '{ token }');

describe('invitations', () => {
  test('admit with their role and jobs, survive bad input, and are stored as digests', async () => {
    const workspaceId = await newWorkspace('研究');
    const { code } = await invite({ workspaceId, role: 'VIEWER', jobs: [' Sales', 'sales'] });
    expect(
      await get(stranger, 'invitationOffer', { code }, '{ workspaceName invitedBy role }'),
    ).toEqual({ workspaceName: '研究', invitedBy: 'admin', role: 'VIEWER' });
    expect(
      JSON.stringify(await stack.sql('SELECT * FROM invitations, audit_entries')),
    ).not.toContain(code);
    expect(await works(code)).toBe(false);

    expect(await outcome(accept('wrong\0', 'ann'))).toBe('NOT_FOUND');
    expect(await outcome(accept(code, '<b>'))).toBe('BAD_USER_INPUT');
    expect(await outcome(accept(code, 'ann', 'short'))).toBe('BAD_USER_INPUT');
    expect(await outcome(accept(code, 'ADMIN'))).toBe('CONFLICT');

    const { token } = await accept(` ${stack.url}/join#${code}\n`, 'Ann');
    expect(await members(workspaceId, as(token))).toEqual([
      { username: 'admin', role: 'ADMIN', jobs: ['general'] },
      { username: 'Ann', role: 'VIEWER', jobs: ['sales'] },
    ]);
    expect(await outcome(members(stack.workspaceId, as(token)))).toBe('NOT_FOUND');
    expect(await outcome(accept(code, 'bob'))).toBe('NOT_FOUND');
  });

  test.each([
    { maxUses: 0 },
    { maxUses: 10_001 },
    { expiresInHours: 0 },
    { expiresInHours: 2 ** 31 - 1 },
    { jobs: ['astronaut'] },
    { jobs: ['\0'] },
    { note: 'a\0b' },
  ])('%j is refused', async (terms) => {
    expect(await outcome(invite(terms))).toBe('BAD_USER_INPUT');
  });

  test('admit exactly their count when many come at once', async () => {
    const workspaceId = await newWorkspace();
    const { code } = await invite({ workspaceId, maxUses: 3 });
    const gateways = [stranger, new ApiClient(other.url)];
    const outcomes = await Promise.all(
      [0, 1, 2, 3, 4, 5, 6].map((n) =>
        outcome(accept(code, `racer${n}`, PASSWORD, gateways[n % 2])),
      ),
    );
    expect(outcomes.sort()).toEqual([...Array(4).fill('NOT_FOUND'), 'ok', 'ok', 'ok']);
    expect(await members(workspaceId)).toHaveLength(4);
    const { items } = await get(stack.client, 'users', { search: 'RACER' }, '{ items { id } }');
    expect(items).toHaveLength(3);
  });

  test('admit an existing account once, and are listed until revoked or expired', async () => {
    const [workspaceId, person] = [await newWorkspace(), await stack.join()];
    const list = () => get(stack.client, 'invitations', { workspaceId }, '{ note uses maxUses }');
    const { id, code } = await invite({ workspaceId, maxUses: 5, note: 'Sales team' });
    const join = () => act(person.client, 'joinWorkspace', { code }, '{ id role }');
    expect(await join()).toEqual({ id: workspaceId, role: 'MEMBER' });
    expect(await outcome(join())).toBe('CONFLICT');
    expect(await list()).toEqual([{ note: 'Sales team', uses: 1, maxUses: 5 }]);

    const revoke = (client, args) =>
      outcome(act(client, 'revokeInvitation', { workspaceId, id, ...args }));
    expect(await revoke(person.client)).toBe('FORBIDDEN');
    expect(await revoke(stack.client, { workspaceId: stack.workspaceId })).toBe('NOT_FOUND');
    expect(await revoke(stack.client, { id: 'no id' })).toBe('NOT_FOUND');
    expect(await revoke(stack.client)).toBe('ok');
    expect(await offered(code)).toBe('NOT_FOUND');

    const brief = await invite({ workspaceId, expiresInHours: 2 });
    expect(Math.round((Date.parse(brief.expiresAt) - Date.now()) / 3_600_000)).toBe(2);
    await stack.sql(`UPDATE invitations SET expires_at = now() - interval '1 s' WHERE id = $1`, [
      brief.id,
    ]);
    expect(await outcome(accept(brief.code, 'late'))).toBe('NOT_FOUND');
    expect(await list()).toEqual([]);
  });

  test('die for good when their creator stops being an admin', async () => {
    const { id: userId, client } = await stack.join({ role: 'ADMIN' });
    const seat = { workspaceId: stack.workspaceId, userId };
    const endings = [
      () =>
        update(stack.client, { ...seat, role: 'MEMBER' }).then(() =>
          update(stack.client, { ...seat, role: 'ADMIN' }),
        ),
      () => setDisabled(userId, true).then(() => setDisabled(userId, false)),
      () => act(stack.client, 'removeMember', seat),
    ];
    const { token } = await act(client, 'createApiToken', { name: 'lasting' }, '{ token }');
    const kept = await invite();
    for (const end of endings) {
      const { code } = await invite({ role: 'ADMIN' }, as(token));
      expect(await offered(code)).toBe('ok');
      await end();
      expect(await offered(code)).toBe('NOT_FOUND');
    }
    expect(await offered(kept.code)).toBe('ok');
  });
});

describe('members', () => {
  test('only admins change them, and anyone may leave', async () => {
    const workspaceId = await newWorkspace();
    const { id: userId, client, token } = await stack.join({ workspaceId });
    const seat = { workspaceId, userId };
    expect(await outcome(update(client, { ...seat, role: 'ADMIN' }))).toBe('FORBIDDEN');
    expect(await outcome(act(client, 'removeMember', { workspaceId, userId: adminId }))).toBe(
      'FORBIDDEN',
    );
    expect(
      await outcome(act(client, 'renameWorkspace', { workspaceId, name: 'Mine' }, '{ id }')),
    ).toBe('FORBIDDEN');
    expect(await outcome(update(stack.client, { ...seat, jobs: ['astronaut'] }))).toBe(
      'BAD_USER_INPUT',
    );
    expect(await outcome(update(stack.client, { workspaceId, userId: 'no id' }))).toBe('NOT_FOUND');

    const jobs = ['operations', 'sales'];
    expect(await update(stack.client, { ...seat, jobs })).toEqual({ role: 'MEMBER', jobs });
    expect(await update(stack.client, { ...seat, role: 'VIEWER' })).toEqual({
      role: 'VIEWER',
      jobs,
    });
    await act(stack.client, 'renameWorkspace', { workspaceId, name: ' New  name ' }, '{ id }');
    const elsewhere = async () =>
      (await get(as(token, other.url), 'viewer', {}, '{ workspaces { name } }')).workspaces;
    await until(async () => (await elsewhere())[0].name === 'New name');
    await act(client, 'leaveWorkspace', { workspaceId });
    await until(async () => (await elsewhere()).length === 0);
  });

  test('the last admin stays, also when two step down or remove each other at once', async () => {
    const second = await stack.join();
    const clients = [stack.client, as(second.token, other.url)];
    const ids = [adminId, second.id];
    const moves = [
      (workspaceId, me) => act(clients[me], 'leaveWorkspace', { workspaceId }),
      (workspaceId, me) => act(clients[me], 'removeMember', { workspaceId, userId: ids[1 - me] }),
      (workspaceId, me) => update(clients[me], { workspaceId, userId: ids[me], role: 'MEMBER' }),
      (workspaceId, me) =>
        update(clients[me], { workspaceId, userId: ids[1 - me], role: 'VIEWER' }),
    ];
    for (const move of moves) {
      const workspaceId = await newWorkspace();
      expect(await outcome(moves[0](workspaceId, 0))).toBe('CONFLICT');
      await act(
        stack.client,
        'addMember',
        { workspaceId, userId: second.id, role: 'ADMIN' },
        '{ id }',
      );
      await until(async () => (await outcome(members(workspaceId, clients[1]))) === 'ok');
      const outcomes = await Promise.all([0, 1].map((me) => outcome(move(workspaceId, me))));
      expect(outcomes.filter((each) => each === 'ok')).toHaveLength(1);
      const { items } = await get(stack.client, 'allWorkspaces', {}, '{ items { id admins } }');
      expect(items.find(({ id }) => id === workspaceId).admins).toHaveLength(1);
    }
  });

  test('a disabled admin does not count as another admin', async () => {
    const workspaceId = await newWorkspace();
    const { id } = await stack.join({ workspaceId, role: 'ADMIN' });
    await setDisabled(id, true);
    expect(await outcome(act(stack.client, 'leaveWorkspace', { workspaceId }))).toBe('CONFLICT');
    expect(await act(stack.client, 'removeMember', { workspaceId, userId: id })).toBe(true);
  });

  test.each([
    ['removing', (seat) => act(stack.client, 'removeMember', seat)],
    ['making a viewer of', (seat) => update(stack.client, { ...seat, role: 'VIEWER' })],
    ['disabling', ({ userId }) => setDisabled(userId, true)],
  ])('%s someone stops their running and queued runs, and no others', async (_, end) => {
    const { id: userId, driver } = await stack.join();
    const [theirs, ours] = [await driver.send('Work'), await stack.driver.send('Work')];
    const { conversationId } = await driver.when(theirs, ({ status }) => status === 'RUNNING');
    const queued = await driver.send('And then', { conversationId });

    await end({ workspaceId: stack.workspaceId, userId });
    const cancelled = `SELECT FROM runs WHERE id = ANY($1) AND status = 'CANCELLED'`;
    await until(async () => (await stack.sql(cancelled, [[theirs, queued]])).length === 2);
    await stack.driver.when(ours, ({ status }) => status === 'RUNNING');
    await stack.driver.cancel(ours);
  });
});

describe('passwords and sign-ins', () => {
  const change = (client, currentPassword, newPassword = PASSWORD) =>
    outcome(act(client, 'changePassword', { currentPassword, newPassword }));

  test('a change needs the old password, and ends other sign-ins and reset links', async () => {
    const { id, username, password, client, token } = await stack.join();
    const [second, code] = [await signIn(username, password), await resetCode(id)];
    const script = await act(client, 'createApiToken', { name: 'script' }, '{ token }');
    expect(await works(second, other.url)).toBe(true);
    expect(await change(client, 'not the password')).toBe('BAD_USER_INPUT');
    expect(await change(client, password, 'short')).toBe('BAD_USER_INPUT');
    expect(await change(client, password)).toBe('ok');

    await until(async () => !(await works(second, other.url)));
    expect([await works(token), await works(script.token)]).toEqual([true, true]);
    expect(await outcome(reset(code))).toBe('NOT_FOUND');
    expect(await outcome(signIn(username, password))).toBe('UNAUTHENTICATED');
    expect(await works(await signIn(username, PASSWORD))).toBe(true);
  });

  test('guesses at the old password are throttled', async () => {
    const { client, password } = await stack.join();
    for (const guess of ['one', 'two', 'three']) await change(client, guess);
    expect(await change(client, password)).toBe('RATE_LIMITED');
  });

  test('a reset link is for instance admins to make, works once, and ends all sign-ins', async () => {
    const [person, workspaceAdmin] = [await stack.join(), await stack.join({ role: 'ADMIN' })];
    expect(await outcome(resetCode(person.id, workspaceAdmin.client))).toBe('FORBIDDEN');
    const [replaced, code] = [await resetCode(person.id), await resetCode(person.id)];
    expect(await outcome(reset(replaced))).toBe('NOT_FOUND');
    expect(await outcome(reset(person.token))).toBe('NOT_FOUND');
    expect(await works(code)).toBe(false);
    expect(await get(stranger, 'passwordResetUsername', { code })).toBe(person.username);
    expect(await outcome(reset(code, 'short'))).toBe('BAD_USER_INPUT');

    const outcomes = await Promise.all([outcome(reset(code)), outcome(reset(code))]);
    expect(outcomes.sort()).toEqual(['NOT_FOUND', 'ok']);
    expect(await works(person.token)).toBe(false);
    expect(await works(await signIn(person.username, PASSWORD))).toBe(true);

    await setAdmin(workspaceAdmin.id, true);
    const kept = await resetCode(adminId, workspaceAdmin.client);
    await setAdmin(workspaceAdmin.id, false);
    expect(await outcome(reset(kept))).toBe('NOT_FOUND');
  });

  test('a reset revokes API tokens, which a change leaves', async () => {
    const { id, client, password } = await stack.join();
    const { token } = await act(client, 'createApiToken', { name: 'Script' }, '{ token }');
    await act(client, 'changePassword', { currentPassword: password, newPassword: PASSWORD });
    expect(await works(token, other.url)).toBe(true);
    await reset(await resetCode(id));
    await until(async () => !(await works(token, other.url)));
  });

  test('sign-ins are listed and revoked by their owner alone', async () => {
    const { username, password, client } = await stack.join();
    const second = await signIn(username, password);
    const list = () => get(client, 'signIns', {}, '{ id address userAgent current }');
    const here = { address: '127.0.0.1', userAgent: 'node' };
    const listed = await list();
    expect(listed).toMatchObject([
      { ...here, current: false },
      { ...here, current: true },
    ]);
    const [{ id }] = listed;
    expect(await outcome(act(stack.client, 'revokeSignIn', { id }))).toBe('NOT_FOUND');
    await act(client, 'revokeSignIn', { id });
    expect(await works(second)).toBe(false);
    expect(await list()).toHaveLength(1);
  });
});

describe('the terminal', () => {
  test('lists users, and gives a link that sets a password', async () => {
    const { id, username } = await stack.join({ username: 'Locked Out' });
    const env = { WAGGLE_URL: `${stack.url}/`, WAGGLE_TOKEN: stack.token };
    expect((await runCli(['users'], { env })).stdout).toContain(`${id}  user      Locked Out\n`);
    expect(await runCli(['users', 'reset-password', 'nobody'], { env })).toMatchObject({
      code: 1,
      stderr: 'No account has this username.\n',
    });
    const { stdout } = await runCli(['users', 'reset-password', 'locked out'], { env });
    expect(stdout).toContain(`${stack.url}/reset#`);
    await reset(stdout);
    expect(await works(await signIn(username, PASSWORD))).toBe(true);
  });

  test('starts a stopped instance for it, and names the address that it will have', async () => {
    const env = { WAGGLE_DATA_DIR: join(tempFolder(), 'data'), WAGGLE_PORT: '8123' };
    await seedDataFolder(env.WAGGLE_DATA_DIR);
    expect(await runCli(['users', 'reset-password', 'admin'], { env })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^http:\/\/127\.0\.0\.1:8123\/reset#\S+\n$/),
      stderr: expect.stringContaining('Start Waggle with "waggle start"'),
    });
  });
});

describe('the instance', () => {
  test('registration is closed until it is opened, gives no workspace, and is throttled', async () => {
    const register = (url, username) =>
      act(new ApiClient(url), 'register', { username, password: PASSWORD }, '{ token }');
    expect(await outcome(register(stack.url, 'newcomer'))).toBe('FORBIDDEN');
    const client = as((await register(other.url, 'newcomer')).token);
    expect(await get(client, 'viewer', {}, '{ instanceAdmin workspaces { id } }')).toEqual({
      instanceAdmin: false,
      workspaces: [],
    });
    expect(await outcome(act(client, 'createWorkspace', { name: 'Mine' }, '{ id }'))).toBe(
      'FORBIDDEN',
    );
    const later = [];
    for (const name of ['Newcomer', 'third', 'fourth'])
      later.push(await outcome(register(other.url, name)));
    expect(later).toEqual(['CONFLICT', 'ok', 'RATE_LIMITED']);
  });

  test('disabling ends sign-ins and pauses API tokens', async () => {
    const { id, username, password, client, token } = await stack.join();
    const script = await act(client, 'createApiToken', { name: 'script' }, '{ token }');
    expect(await works(script.token, other.url)).toBe(true);
    await setDisabled(id, true);
    await until(async () => !(await works(script.token, other.url)));
    expect(await outcome(signIn(username, password))).toBe('FORBIDDEN');
    expect(await outcome(signIn(username, 'a bad guess'))).toBe('UNAUTHENTICATED');
    expect(await outcome(resetCode(id))).toBe('CONFLICT');

    await setDisabled(id, false);
    expect([await works(script.token), await works(token)]).toEqual([true, false]);
    expect(await works(await signIn(username, password))).toBe(true);
  });

  test('users are found by name and paged', async () => {
    await stack.join({ username: 'Zoë_Weiß' });
    const page = (args) => get(stack.client, 'users', args, '{ items { username } next }');
    expect((await page({ search: '_weiss' })).items).toEqual([{ username: 'Zoë_Weiß' }]);
    expect((await page({ search: '%\0' })).items).toEqual([]);
    expect((await page({ search: '_' })).items).toHaveLength(1);
    const first = await page({ first: 1 });
    const second = await page({ first: 1, after: first.next });
    expect([...first.items, ...second.items]).toEqual((await page({ first: 2 })).items);
    expect(await get(stack.client, 'user', { username: 'ADMIN' }, '{ id }')).toEqual({
      id: adminId,
    });
  });

  test('its admins are outside a workspace until added, and the last one stays', async () => {
    const [workspaceId, second] = [await newWorkspace(), await stack.join()];
    expect(await outcome(setAdmin(adminId, false))).toBe('CONFLICT');
    expect(await outcome(setDisabled(adminId, true))).toBe('CONFLICT');
    await setAdmin(second.id, true);
    expect(await outcome(members(workspaceId, second.client))).toBe('NOT_FOUND');
    const add = (args) =>
      outcome(
        act(
          second.client,
          'addMember',
          { workspaceId, userId: second.id, role: 'VIEWER', ...args },
          '{ id }',
        ),
      );
    expect([
      await add({ workspaceId: adminId }),
      await add({ workspaceId: 'x' }),
      await add({ userId: 'x' }),
    ]).toEqual(Array(3).fill('NOT_FOUND'));
    expect([await add(), await add()]).toEqual(['ok', 'CONFLICT']);
    expect(await members(workspaceId, second.client)).toHaveLength(2);

    const outcomes = await Promise.all([
      outcome(setAdmin(second.id, false)),
      outcome(setAdmin(adminId, false, second.client)),
    ]);
    expect(outcomes.sort()).toEqual(['FORBIDDEN', 'ok']);
  });
});
