import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appendAudit } from '@waggle/access';
import { ApiClient, runCli, startStack, tempFolder, until } from '@waggle/testing';

const LOG = `query ($workspaceId: ID, $filter: AuditFilter, $first: Int, $after: String) {
  auditLog(workspaceId: $workspaceId, filter: $filter, first: $first, after: $after) {
    items { seq at actor action subject details } next } }`;
const VERIFY = `query ($workspaceId: ID, $heads: [String!]) {
  verifyAuditLog(workspaceId: $workspaceId, heads: $heads) { entries head fault { seq message } } }`;
const SIGN_IN = `mutation ($username: String!, $password: String!) {
  signIn(username: $username, password: $password) { token } }`;

const folder = tempFolder();
let stack, ann, vic;

beforeAll(async () => {
  stack = await startStack({ env: { WAGGLE_AUDIT_FOLD_MS: '600000' } });
  ann = await stack.join({ username: 'Ann' });
  vic = await stack.join({ username: 'Vic', role: 'VIEWER' });
});

afterAll(() => stack?.stop());

async function log(variables, client = stack.client) {
  const { auditLog } = await client.query(LOG, { first: 500, ...variables });
  return auditLog.items.toReversed();
}
const actions = (entries) => entries.map(({ action }) => action);
const subjects = (entries) => entries.map(({ subject }) => subject);
const codeOf = (promise) => promise.catch(({ code }) => code);
const verify = async (variables, client = stack.client) =>
  (await client.query(VERIFY, variables)).verifyAuditLog;
const download = (path, token = stack.token) =>
  fetch(stack.url + path, { headers: { authorization: `Bearer ${token}` } });
const waggle = (...args) =>
  runCli(args, { env: { WAGGLE_URL: stack.url, WAGGLE_TOKEN: stack.token } });

/** A new workspace, whose log has its creation and then these. */
async function workspaceWith(...happenings) {
  const made = await stack.client.query('mutation { createWorkspace(name: "Team") { id } }');
  const workspaceId = made.createWorkspace.id;
  await append(workspaceId, ...happenings);
  return workspaceId;
}

function append(workspaceId, ...happenings) {
  const filled = happenings.map((each) => ({
    workspaceId,
    action: 'tool.ran',
    subject: '',
    ...each,
  }));
  return appendAudit({ query: stack.sql }, filled);
}

describe('what is recorded', () => {
  test("a person's sign-ins, tokens and passwords, which they and instance admins see", async () => {
    const { client, username, password } = await stack.join();
    const stranger = new ApiClient(stack.url);
    await codeOf(stranger.query(SIGN_IN, { username, password: 'a bad guess' }));
    const { signIn } = await stranger.query(SIGN_IN, { username, password });
    await new ApiClient(stack.url, signIn.token).query('mutation { signOut }');
    const { made } = await client.query(
      'mutation { made: createApiToken(name: "ci") { id token } }',
    );
    await client.query(`mutation { revokeApiToken(id: "${made.id}")
      changePassword(currentPassword: "${password}", newPassword: "a new password") }`);

    const own = await log({}, client);
    expect(actions(own)).toEqual([
      'account.created',
      'session.opened',
      'session.failed',
      'session.opened',
      'session.closed',
      'token.created',
      'token.revoked',
      'password.changed',
    ]);
    expect(own[2].details).toEqual({ address: '127.0.0.1' });
    expect(await log({ filter: { person: username } })).toEqual(own);
    expect(await log({ filter: { person: 'Ann' } }, client)).toEqual([]);
    const stored = JSON.stringify(await stack.sql('SELECT * FROM audit_entries'));
    for (const secret of [password, 'a bad guess', made.token])
      expect(stored).not.toContain(secret);
  });

  test("membership, and an instance admin's way in, in the workspace's own log", async () => {
    const workspaceId = await workspaceWith();
    const bob = await stack.join({ workspaceId, username: 'Bob', role: 'ADMIN' });
    const seat = `workspaceId: "${workspaceId}", userId: "${bob.id}"`;
    await bob.client.query(
      `mutation { createInvitation(workspaceId: "${workspaceId}", role: VIEWER) { id } }`,
    );
    await stack.client.query(`mutation {
      updateMember(${seat}, role: MEMBER, jobs: ["sales"]) { id }
      removeMember(${seat})
      addMember(${seat}, role: VIEWER) { id }
      setInstanceAdmin(userId: "${bob.id}", admin: true) { id }
      createPasswordReset(userId: "${bob.id}") { code }
      setUserDisabled(userId: "${bob.id}", disabled: true) { id } }`);

    const entries = await log({ workspaceId });
    expect(entries.map(({ actor, action }) => `${actor} ${action}`)).toEqual([
      'admin workspace.created',
      'admin invitation.created',
      'Bob member.joined',
      'Bob invitation.created',
      'admin member.changed',
      'admin invitation.revoked',
      'admin member.removed',
      'admin member.added',
      'admin member.disabled',
    ]);
    expect(entries[4].details).toEqual({
      userId: bob.id,
      role: 'MEMBER',
      jobs: ['sales'],
      was: { role: 'ADMIN', jobs: ['general'] },
    });
    expect(actions(await log({ filter: { person: 'admin', text: 'bob' } }))).toEqual([
      'member.added',
      'account.promoted',
      'password.offered',
      'account.disabled',
    ]);
  });

  test('refusals on every transport, under the real name of the operation', async () => {
    const { workspaceId } = stack;
    const rename = `mutation { x: renameWorkspace(workspaceId: "${workspaceId}", name: "A") { id } }`;
    await codeOf(vic.client.query(rename));
    await codeOf(
      vic.client.subscribe(`{ invitations(workspaceId: "${workspaceId}") { id } }`).next(),
    );
    const stream = await fetch(
      `${stack.url}/graphql?query={auditLog(workspaceId:"${workspaceId}"){next}}`,
      {
        headers: { accept: 'text/event-stream', authorization: `Bearer ${vic.token}` },
      },
    );
    expect(await stream.text()).toContain('FORBIDDEN');
    expect((await download(`/api/workspaces/${workspaceId}/audit`, vic.token)).status).toBe(403);
    await codeOf(vic.client.query('{ users { next } }'));

    const filter = { person: 'vic', action: 'access.refused' };
    const refusals = await log({ workspaceId, filter });
    expect(subjects(refusals)).toEqual([
      'renameWorkspace',
      'invitations',
      'auditLog',
      'GET /api/workspaces/:workspaceId/audit',
    ]);
    expect(refusals[0].details.reason).toContain('needs the role ADMIN');
    expect(subjects(await log({ filter }))).toEqual(['users']);
  });

  test('repeats are counted into one entry, and a name that is no account is not kept', async () => {
    const gateway = await stack.spawn(['gateway']);
    const [member, stranger] = [new ApiClient(gateway.url, ann.token), new ApiClient(gateway.url)];
    for (const n of [1, 2, 3, 4]) {
      await codeOf(member.query('{ allWorkspaces { next } }'));
      await codeOf(stranger.query(SIGN_IN, { username: `my-secret-${n}`, password: 'x' }));
    }
    const folded = async () => [
      await log({ filter: { person: 'Ann', action: 'access' } }),
      (await log({ filter: { action: 'session.failed' } })).filter(({ actor }) => !actor),
    ];
    expect((await folded()).map(({ length }) => length)).toEqual([1, 1]);
    await gateway.stop('SIGTERM');
    for (const entries of await folded())
      expect(entries).toMatchObject([{}, { details: { repeats: 3 } }]);
    expect(JSON.stringify(await log({}))).not.toContain('my-secret');
  });

  test('a fold ends with its window', async () => {
    const gateway = await stack.spawn(['gateway'], { WAGGLE_AUDIT_FOLD_MS: '300' });
    const refusals = Array.from({ length: 5 }, (_, n) => `u${n}: user(username: "a") { id }`);
    await codeOf(new ApiClient(gateway.url, ann.token).query(`{ ${refusals[0]} }`));
    await Promise.all(
      refusals
        .slice(1)
        .map((each) => codeOf(new ApiClient(gateway.url, ann.token).query(`{ ${each} }`))),
    );
    const counted = async () =>
      (await log({ filter: { person: 'Ann', text: 'user' } })).reduce(
        (sum, { details }) => sum + (details.repeats ?? 1),
        0,
      );
    await until(async () => (await counted()) === 5);
    await gateway.stop('SIGKILL');
  });
});

describe('reading', () => {
  test('a member sees their own, profiles, and the conversations that they may see', async () => {
    const { workspaceId } = stack;
    const started = async (driver) => (await driver.ask('Hello')).conversationId;
    const [own, shared, hidden] = [
      await started(ann.driver),
      await started(stack.driver),
      await started(stack.driver),
    ];
    await append(
      workspaceId,
      { subject: 'seen own', conversationId: own },
      { subject: 'seen shared', conversationId: shared },
      { subject: 'seen hidden', conversationId: hidden },
      { subject: 'seen profile', action: 'profile.published' },
      { subject: 'seen pack', action: 'pack.saved' },
      { subject: 'seen made', actorId: ann.id },
    );
    const seen = async (client) =>
      subjects(await log({ workspaceId, filter: { text: 'seen' } }, client));
    expect(await seen(stack.client)).toHaveLength(6);
    expect(await seen(ann.client)).toEqual(['seen own', 'seen profile', 'seen made']);
    await stack.client.query(
      `mutation { shareConversation(id: "${shared}", readers: { workspace: true, personIds: [] }) { id } }`,
    );
    expect(await seen(ann.client)).toEqual([
      'seen own',
      'seen shared',
      'seen profile',
      'seen made',
    ]);
    const exported = await (
      await download(`/api/workspaces/${workspaceId}/audit`, ann.token)
    ).text();
    expect(exported.match(/seen \w+/g)).toEqual(await seen(ann.client));

    expect(await codeOf(seen(vic.client))).toBe('FORBIDDEN');
    expect(await codeOf(verify({ workspaceId }, ann.client))).toBe('FORBIDDEN');
    expect(await codeOf(verify({}, ann.client))).toBe('FORBIDDEN');
    expect(await codeOf(log({ workspaceId: await workspaceWith() }, ann.client))).toBe('NOT_FOUND');
    expect(await codeOf(log({ workspaceId: '00000000-0000-0000-0000-000000000000' }))).toBe(
      'NOT_FOUND',
    );
  });

  test('filters, and pages that neither skip nor repeat', async () => {
    const rare = (n) => (n % 9 === 0 ? { action: 'pack.saved', subject: `100% Rare ${n}` } : {});
    const workspaceId = await workspaceWith(...Array.from({ length: 40 }, (_, n) => rare(n)));
    const count = async (filter) => (await log({ workspaceId, filter })).length;
    for (const action of ['pack', 'pack.*', ' Pack.Saved '])
      expect(await count({ action })).toBe(5);
    for (const filter of [{ action: 'pa' }, { text: '_' }, { text: '\0' }, { person: 'nobody' }]) {
      expect(await count(filter)).toBe(0);
    }
    expect(await count({ text: '% rare', person: ' ' })).toBe(5);
    const { at } = (await log({ workspaceId }))[20];
    expect([await count({ before: at }), await count({ since: at })]).toEqual([20, 21]);
    expect(
      await count({ since: '-100000-01-01T00:00:00Z', before: '+200000-01-01T00:00:00Z' }),
    ).toBe(41);

    const pages = [];
    let after = null;
    do {
      const { auditLog } = await stack.client.query(LOG, {
        workspaceId,
        filter: { action: 'pack' },
        first: 2,
        after,
      });
      pages.push(auditLog.items.map(({ seq }) => seq));
      after = auditLog.next;
    } while (after);
    expect(pages).toEqual([[38, 29], [20, 11], [2]]);
  });

  test('text stays text in a spreadsheet', async () => {
    const workspaceId = await workspaceWith({ subject: '=1+1' }, { subject: '王, "a";@b\n-c' });
    const { stdout } = await waggle(
      'audit',
      'export',
      '-w',
      workspaceId,
      '--format',
      'csv',
      '--action',
      'tool',
    );
    expect(stdout).toMatch(/^\ufeff"chain","seq","at",.*"hash"\r\n/);
    expect(stdout).toContain(`,"tool.ran","'=1+1",`);
    expect(stdout).toContain(`,"王, ""a"";'@b\n'-c",`);
    expect(stdout).not.toContain('workspace.created');
    for (const query of ['since=yesterday', 'format=xml', 'text=a&text=b', 'persno=a']) {
      expect((await download(`/api/audit?${query}`)).status).toBe(400);
    }
  });
});

describe('verifying', () => {
  const FIVE = [{ subject: '王\u2028\ud800' }, { details: { 2: 'a\0', 1: 1e21 } }, {}, {}];

  /** As the owner of the tables can. */
  function tamper(workspaceId, statement) {
    const text = statement.replaceAll('OURS', `chain = '${workspaceId}'`);
    return stack.sql(`SET session_replication_role = replica; ${text}`);
  }

  test('the database refuses changes, and writers who come together make one chain', async () => {
    for (const statement of [
      'DELETE FROM audit_entries',
      `UPDATE audit_entries SET subject = ''`,
    ]) {
      await expect(stack.sql(statement)).rejects.toThrow('append-only');
    }
    const write = () => ann.client.query('mutation { createApiToken(name: "a") { id } }');
    const { entries } = await verify({});
    const [during] = await Promise.all([verify({}), ...Array.from({ length: 20 }, write)]);
    expect(during.fault).toBeNull();
    expect(await verify({})).toMatchObject({ entries: entries + 20, fault: null });
    expect((await waggle('audit', 'verify')).code).toBe(0);
  });

  test('an export verifies offline, however it was saved, until it is touched', async () => {
    const workspaceId = await workspaceWith(...FIVE);
    const { head } = await verify({ workspaceId });
    const path = join(folder, 'log.jsonl');
    expect((await waggle('audit', 'export', '-w', workspaceId, '-o', path)).code).toBe(0);
    expect((await waggle('audit', 'export', '-o', path)).stderr).toContain('already exists');
    const text = readFileSync(path, 'utf8');
    const lines = text.trimEnd().split('\n');
    async function check(contents, ...args) {
      writeFileSync(path, contents);
      const { code, stdout, stderr } = await runCli(['audit', 'verify', '--file', path, ...args]);
      return `${code} ${stdout}${stderr}`;
    }
    expect(await check(`\ufeff${lines.join('\r\n')}\r\n\r\n`, '--head', head)).toBe(
      `0 ok     Workspace ${workspaceId}: 5 entries\n       ${head}\n`,
    );
    expect(await check(text.replace('王', '李'))).toMatch(/^1 FAULT.*Entry 2 was changed/);
    expect(await check(lines.slice(0, -1).join('\n'))).toMatch(/^1 .*cut off after entry 4/);
    expect(await check(text.slice(0, -20))).toMatch(/^1 .*Entry 5 cannot be read/);
    expect(await check(Buffer.from(text, 'utf16le'))).toMatch(/^1 This is not an audit export/);
    const part = await download(`/api/workspaces/${workspaceId}/audit?action=tool`);
    expect(await check(await part.text())).toMatch(/^1 This export leaves entries out/);
    expect((await log({ workspaceId })).at(-1)).toMatchObject({ action: 'audit.exported' });

    const refused = join(folder, 'refused.jsonl');
    expect((await waggle('audit', 'export', '--since', 'May', '-o', refused)).code).toBe(1);
    expect(existsSync(refused)).toBe(false);
  });

  test.each([
    ['changed', `UPDATE audit_entries SET details = 'no JSON' WHERE OURS AND seq = 3`, 3],
    ['removed', 'DELETE FROM audit_entries WHERE OURS AND seq = 2', 2],
    [
      'reordered',
      `UPDATE audit_entries SET seq = -seq WHERE OURS AND seq IN (2, 3);
      UPDATE audit_entries SET seq = 5 + seq WHERE OURS AND seq < 0`,
      2,
    ],
    [
      'inserted',
      `INSERT INTO audit_entries SELECT chain, 6, at, actor_id, actor, action, subject,
      conversation_id, details, hash FROM audit_entries WHERE OURS AND seq = 5`,
      6,
    ],
    ['cut-off', 'DELETE FROM audit_entries WHERE OURS AND seq > 3', 4],
  ])('a %s entry is named, and the log stays readable', async (_, statement, seq) => {
    const workspaceId = await workspaceWith(...FIVE);
    await tamper(workspaceId, statement);
    expect(await verify({ workspaceId })).toMatchObject({
      entries: seq - 1,
      head: null,
      fault: { seq },
    });
    expect((await log({ workspaceId }))[0].action).toBe('workspace.created');
  });

  test('only a kept head exposes a log that was wiped with its head', async () => {
    const workspaceId = await workspaceWith(...FIVE);
    const { head } = await verify({ workspaceId });
    await append(workspaceId, {});
    expect(await verify({ workspaceId, heads: [head] })).toMatchObject({ entries: 6, fault: null });
    expect(await codeOf(verify({ heads: [head] }))).toBe('BAD_USER_INPUT');
    expect(await codeOf(verify({ workspaceId, heads: [head.slice(0, -1)] }))).toBe(
      'BAD_USER_INPUT',
    );

    await tamper(
      workspaceId,
      'DELETE FROM audit_entries WHERE OURS; DELETE FROM audit_heads WHERE OURS',
    );
    expect((await waggle('audit', 'verify', '-w', workspaceId)).code).toBe(0);
    const { code, stdout } = await waggle('audit', 'verify', '--json', '--head', head);
    expect(code).toBe(1);
    expect(JSON.parse(stdout).find(({ chain }) => chain === workspaceId).fault.message).toBe(
      'The end is cut off after entry 0: the kept head is entry 5.',
    );
  });
});
