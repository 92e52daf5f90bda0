import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@waggle/testing';
import { call, calls, gate, plan, read, useScene, write } from './runs/scene.js';

const scene = useScene({
  // The poll is too slow to be what ends a subscription here.
  env: { WAGGLE_STREAM_POLL_MS: '600000', WAGGLE_MODEL_CONTEXT_TOKENS: '16000' },
});

const exists = (name) => existsSync(join(scene.folder, name));
const refusal = (code, message = /./) => ({ code, message: expect.stringMatching(message) });
const offered = (request) => request.tools.map((tool) => tool.function.name);
const systemPrompt = () => scene.model.requests.at(-1).messages[0].content;

/** Runs one root field in the first workspace, as the first admin unless told otherwise. */
async function api(declared, field, variables = {}, { client } = scene.stack) {
  const [kind, rest] = declared.split(/ (.*)/);
  const list = [field.includes('$w') && '$w: ID!', rest].filter(Boolean).join(', ');
  const data = await client.query(`${kind} ${list && `(${list})`} { result: ${field} }`, {
    w: scene.stack.workspaceId,
    ...variables,
  });
  return data.result;
}

const PROFILE = '{ id archived draft { revision unpublished } latest { number fingerprint } }';
const draft = (content) =>
  api(
    'mutation $content: ProfileContentInput!',
    `createProfile(workspaceId: $w, content: $content) ${PROFILE}`,
    {
      content: { job: 'general', ...content },
    },
  );
const save = (id, content, revision) =>
  api(
    'mutation $id: ID!, $content: ProfileContentInput!, $revision: Int',
    `saveProfileDraft(id: $id, content: $content, expectedRevision: $revision) ${PROFILE}`,
    { id, revision, content: { job: 'general', ...content } },
  );
const onProfile = (field, id, more = '') =>
  api('mutation $id: ID!', `${field}(id: $id ${more}) ${PROFILE}`, { id });
const published = async (content) => onProfile('publishProfile', (await draft(content)).id);

const savePack = (pack) =>
  api('mutation $pack: PackInput!', 'savePack(workspaceId: $w, pack: $pack) { workspaceId }', {
    pack,
  });
const saveJob = (job) =>
  api('mutation $job: JobInput!', 'saveJob(workspaceId: $w, job: $job) { workspaceId }', { job });
const setJobs = ({ id }, jobs) =>
  api(
    'mutation $id: ID!, $jobs: [String!]',
    'updateMember(workspaceId: $w, userId: $id, jobs: $jobs) { id }',
    { id, jobs },
  );
const secondPerson = (rule) =>
  api('mutation', `setSecondPerson(workspaceId: $w, rule: ${rule}) { workspaceId }`);
const share = (person, id, readers) =>
  api(
    'mutation $id: ID!, $readers: ReadersInput!',
    'shareConversation(id: $id, readers: $readers) { id }',
    { id, readers },
    person,
  );
const inbox = async (person) => {
  const fields = 'id person tool arguments statedReason preview mayAllowForRun';
  return (await api('query', `approvals { items { ${fields} } }`, {}, person)).items;
};
const audit = async (action) => {
  const field =
    'auditLog(workspaceId: $w, filter: {action: $action}) { items { actor action subject details } }';
  return (await api('query $action: String', field, { action })).items;
};

function answered(person, text, sending) {
  scene.model.script({ text: 'Yes.' });
  return person.driver.ask(text, sending);
}

async function waiting(person, toolCall, sending) {
  scene.model.script(calls(toolCall));
  const run = await person.driver.asking(await person.driver.send('Write it', sending));
  return { ...run, approvalId: run.pendingApprovals[0].id };
}

let ann;
let bob;
let viewer;
beforeAll(async () => {
  [ann, bob, viewer] = await Promise.all(
    [{}, {}, { role: 'VIEWER' }].map((as) => scene.stack.join(as)),
  );
}, 60_000);

describe('a profile', () => {
  const TEXTS = {
    identity: 'I am Ida.',
    soul: 'Calm.',
    agents: 'Stepwise.',
    tools: 'Search first.',
  };

  test('reaches the model once published, and the run records its version', async () => {
    const { id } = await draft({ name: 'Ida', ...TEXTS, soul: 'Calm.\r\n' });
    await expect(ann.driver.send('Hi', { profileId: id })).rejects.toMatchObject(
      refusal('NOT_FOUND'),
    );
    const { latest } = await onProfile('publishProfile', id);
    const fields = ['Ida', '', 'general', null, null, 'APPEND', ...Object.values(TEXTS)];
    const fingerprint = createHash('sha256').update(JSON.stringify(fields)).digest('hex');
    expect(latest).toEqual({ number: 1, fingerprint });

    const run = await answered(ann, 'Hi', { profileId: id });
    expect(systemPrompt()).toMatch(
      /^You are an agent in Waggle[^]*# IDENTITY\n\nI am Ida\.\n\n# SOUL\n\nCalm\.\n\n# AGENTS\n\nStepwise\.\n\n# TOOLS\n\nSearch first\.$/,
    );
    const stamp = await api(
      'query $id: ID!',
      'run(id: $id) { profile { name version fingerprint } }',
      run,
      ann,
    );
    expect(stamp.profile).toEqual({ name: 'Ida', version: 1, fingerprint });

    await save(id, { name: 'Ida', identity: 'Only this.', promptMode: 'REPLACE' });
    const { conversationId } = run;
    await answered(ann, 'Again', { conversationId });
    expect(systemPrompt()).toContain('I am Ida.');
    await onProfile('publishProfile', id);
    await answered(ann, 'Again', { conversationId });
    expect(systemPrompt()).toBe('# IDENTITY\n\nOnly this.');
    await answered(ann, 'Again', { conversationId, profileId: null });
    expect(systemPrompt()).not.toContain('IDENTITY');
  });

  test('gives each of four full texts a share of a small window, and refuses a longer one', async () => {
    const full = Object.fromEntries(
      Object.keys(TEXTS).map((name) => [name, `${name}-opens `.padEnd(20_000, '蜂')]),
    );
    const { id } = await published({ name: 'Full', ...full, tools: 'Short and whole.' });
    expect((await answered(ann, 'Hi', { profileId: id })).answer).toBe('Yes.');
    const shares = systemPrompt().match(/\w+-opens 蜂+/g);
    expect(shares.map((text) => Math.round(text.length / 100))).toEqual([13, 13, 13]);
    expect(systemPrompt()).toMatch(/Short and whole\.$/);
    await expect(draft({ name: 'Long', soul: `${full.soul}x` })).rejects.toMatchObject(
      refusal('BAD_USER_INPUT', /soul.*20000/),
    );
  });

  test('has numbered versions to compare and restore, and is copied and archived', async () => {
    const {
      id,
      latest: first,
      draft: opened,
    } = await published({ name: 'Max', soul: 'One.\nTwo.' });
    await save(id, { name: 'Max', soul: 'One.\nThree.' }, opened.revision);
    await expect(save(id, { name: 'Max' }, opened.revision)).rejects.toMatchObject(
      refusal('CONFLICT'),
    );
    await onProfile('publishProfile', id);
    expect((await onProfile('publishProfile', id)).latest.number).toBe(2);
    expect(
      await api(
        'query $id: ID!',
        'profileDiff(id: $id, from: 1, to: 2) { field patch }',
        { id },
        ann,
      ),
    ).toEqual([{ field: 'soul', patch: '@@ -1,2 +1,2 @@\n One.\n-Two.\n+Three.\n' }]);
    expect(await onProfile('restoreProfileVersion', id, 'number: 1')).toMatchObject({
      latest: { number: 3, fingerprint: first.fingerprint },
      draft: { unpublished: false },
    });

    const copy = await onProfile('copyProfile', id, 'name: "max"');
    await expect(onProfile('publishProfile', copy.id)).rejects.toMatchObject(
      refusal('CONFLICT', /"Max"/),
    );
    await onProfile('archiveProfile', id);
    await expect(ann.driver.send('Hi', { profileId: id })).rejects.toMatchObject(
      refusal('NOT_FOUND', /archived/),
    );
    expect((await audit('profile')).slice(0, 2)).toMatchObject([
      { action: 'profile.archived', subject: 'Max' },
      {
        action: 'profile.published',
        details: { version: 3, restores: 1, fingerprint: first.fingerprint },
      },
    ]);
  });

  test('keeps its version through a run, names its model, and passes both to its tasks', async () => {
    const { id } = await published({ name: 'Lead', identity: 'First.', model: 'other-model' });
    const { open, opened } = gate();
    scene.model.script(
      { ...plan({ name: 'a', goal: 'Do a.' }), holdAfterText: opened },
      { text: 'A.' },
      { text: 'Done.' },
    );
    const runId = await ann.driver.send('Go', { profileId: id });
    await until(() => scene.model.requests.length > 0);
    await save(id, { name: 'Lead', identity: 'Second.' });
    await onProfile('publishProfile', id);
    open();
    expect((await ann.driver.ended(runId)).answer).toBe('Done.');
    const sent = scene.model.requests.map(({ model, messages }) => [
      model,
      messages[0].content.split('\n').at(-1),
    ]);
    expect(sent).toEqual(Array(3).fill(['other-model', 'First.']));
  });
});

describe('capabilities', () => {
  test('keep a person from the agent of another job until it is granted', async () => {
    const { id } = await published({ name: 'Ops', job: 'operations' });
    const agents = async () =>
      (await api('query', 'agents(workspaceId: $w) { name }', {}, bob)).map(({ name }) => name);
    expect(await agents()).not.toContain('Ops');
    await expect(bob.driver.send('Deploy', { profileId: id })).rejects.toMatchObject(
      refusal('FORBIDDEN', /job "operations"/),
    );

    await setJobs(bob, ['operations']);
    expect(await agents()).toEqual(['Ops']);
    await expect(bob.driver.send('Hi')).rejects.toMatchObject(
      refusal('FORBIDDEN', /You can use: Ops/),
    );
    scene.model.script(calls(write('ops.md')), { text: 'I may not.' });
    await bob.driver.ask('Write', { profileId: id });
    expect(offered(scene.model.requests[0])).toContain('read_file');
    expect(offered(scene.model.requests[0])).not.toContain('write_file');
    expect(scene.lastResult()).toContain('No pack of the job "operations" grants it');
    expect((await audit('tool.refused'))[0]).toMatchObject({
      actor: bob.username,
      subject: 'write_file',
    });
    await setJobs(bob, ['general']);
  });

  test('a model that keeps making refused calls does not fill the audit log', async () => {
    await saveJob({ name: 'idle', packs: [] });
    const { id: profileId } = await published({ name: 'Idle', job: 'idle' });
    await setJobs(bob, ['idle']);
    const refused = [
      read('team.md'),
      call('run_code', { language: 'python', code: 'print(1)' }),
      ...plan({ name: 'a', goal: 'Read.' }).toolCalls,
    ];
    const before = (await audit('tool.refused')).length;
    scene.model.script(calls(...refused), calls(...refused), calls(...refused), { text: 'No.' });
    await bob.driver.ask('Try', { profileId });
    await setJobs(bob, ['general']);
    expect(await audit('tool.refused')).toHaveLength(before + refused.length);
  });

  test('deny read tools and the splitting into tasks as well, and say why', async () => {
    await savePack({ name: 'quiet', deny: ['tool:read_*', 'Tool: RUN_tasks'] });
    await saveJob({ name: 'clerk', packs: ['quiet', 'write', 'delegate'] });
    const { id: profileId } = await published({ name: 'Clerk', job: 'clerk' });
    const why = (person) =>
      api(
        'query $id: ID, $profileId: ID',
        'toolAccess(workspaceId: $w, personId: $id, profileId: $profileId) { refusal manifestHash tools { name allowed reason approverIds } }',
        { id: person.id, profileId },
      );
    expect((await why(ann)).refusal).toContain('job "clerk"');
    await setJobs(ann, ['general', 'clerk']);

    scene.model.script(calls(read('budget.md'), ...plan({ name: 'a', goal: 'Read.' }).toolCalls), {
      text: 'No.',
    });
    const run = await ann.driver.ask('Read', { profileId });
    expect(JSON.stringify(scene.model.requests)).not.toContain('18,000');
    const { steps } = await api(
      'query $id: ID!',
      'run(id: $id) { steps { items { manifestHash calls { result } } } }',
      run,
      ann,
    );
    const denied = {
      result: expect.stringContaining('The pack "quiet" of the job "clerk" denies'),
    };
    const { manifestHash, tools } = await why(ann);
    expect(steps.items[0]).toEqual({ manifestHash, calls: [denied, denied] });

    const allowed = tools.filter((tool) => tool.allowed).map(({ name }) => name);
    const always = allowed.filter((name) => !/agent|^skill_/.test(name));
    expect(offered(scene.model.requests[0]).sort()).toEqual([...always, 'read_result'].sort());
    expect(tools.find(({ name }) => name === 'write_file').approverIds).toEqual([ann.id]);
  });

  test('refuse a change that breaks a pack or a job, by name, and keep nothing of it', async () => {
    await savePack({ name: 'hen' });
    await savePack({ name: 'egg', requires: ['hen'] });
    const refused = (change, message, code = 'BAD_USER_INPUT') =>
      expect(change).rejects.toMatchObject(refusal(code, message));
    await refused(savePack({ name: 'hen', requires: ['egg'] }), /cycle: egg → hen → egg/);
    await refused(
      savePack({ name: 'git', conflicts: ['test'] }),
      /Job "engineering": The packs "git" and "test" conflict/,
    );
    await refused(savePack({ name: 'odd', allow: ['read_file'] }), /KIND:PATTERN/);
    await refused(savePack({ name: 'odd', approvers: [viewer.id] }), /approver/);
    await refused(
      api('mutation', 'deletePack(workspaceId: $w, name: "hen") { workspaceId }'),
      /"egg" needs the pack "hen"/,
    );
    await refused(
      api('mutation', 'deleteJob(workspaceId: $w, name: "clerk") { workspaceId }'),
      /"Clerk"/,
      'CONFLICT',
    );
    const { packs } = await api(
      'query',
      'capabilities(workspaceId: $w) { packs { name origin requires } }',
    );
    expect(packs).toContainEqual({ name: 'hen', origin: 'OWN', requires: [] });
    expect(packs).toContainEqual({ name: 'git', origin: 'BUILT_IN', requires: ['read'] });
  });

  test('are checked again on execution, even when no cache has heard of the change', async () => {
    const run = await waiting(ann, write('late.md'));
    await scene.stack.sql(
      `WITH job AS (INSERT INTO jobs VALUES ($1, 'general', '{"name": "general", "packs": ["read"]}'))
       UPDATE workspaces SET authority_version = authority_version + 1 WHERE id = $1`,
      [scene.stack.workspaceId],
    );
    scene.model.script({ text: 'Gone.' });
    await ann.driver.decide(run.approvalId, true);
    await ann.driver.ended(run.id);
    expect(scene.lastResult()).toContain('may not use write_file');
    expect(exists('late.md')).toBe(false);
    await api('mutation', 'deleteJob(workspaceId: $w, name: "general") { workspaceId }');
  });

  test('end a run whose person has lost the job', async () => {
    const run = await waiting(bob, write('lost.md'));
    await setJobs(bob, []);
    await bob.driver.decide(run.approvalId, true);
    expect(await bob.driver.ended(run.id)).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('job "general"'),
    });
    expect(exists('lost.md')).toBe(false);
    await setJobs(bob, ['general']);
  });
});

describe('a second person', () => {
  beforeAll(() =>
    savePack({
      name: 'write',
      requires: ['read'],
      allow: ['tool:write_file'],
      approvers: [bob.id],
    }),
  );
  afterEach(() => secondPerson('NEVER'));

  test('sees the call and its stated reason, but not the conversation', async () => {
    await secondPerson('ALWAYS');
    const given = { path: 'two.md', content: 'Honey.\n' };
    const run = await waiting(
      ann,
      call('write_file', { ...given, approval_reason: 'For the record.' }),
    );
    expect([await inbox(ann), await inbox(viewer)]).toEqual([[], []]);
    expect(await inbox(scene.stack)).toHaveLength(1);
    expect(await inbox(bob)).toMatchObject([
      {
        person: ann.username,
        arguments: given,
        statedReason: 'For the record.',
        mayAllowForRun: false,
      },
    ]);
    await expect(bob.driver.run(run.id)).rejects.toMatchObject(refusal('NOT_FOUND'));
    await expect(ann.driver.decide(run.approvalId, true)).rejects.toMatchObject(
      refusal('FORBIDDEN', /other than/),
    );
    await expect(bob.driver.decide(run.approvalId, true, { allow: true })).rejects.toMatchObject(
      refusal('FORBIDDEN'),
    );

    scene.model.script({ text: 'Written.' });
    await bob.driver.decide(run.approvalId, true);
    await ann.driver.ended(run.id);
    expect(exists('two.md')).toBe(true);

    const [[approved], [succeeded, started]] = [await audit('approval'), await audit('tool')];
    const hashes = {
      call: approved.details.call,
      manifest: expect.stringMatching(/^[0-9a-f]{64}$/),
    };
    expect(approved).toMatchObject({
      action: 'approval.approved',
      actor: bob.username,
      details: hashes,
    });
    expect(started).toMatchObject({
      action: 'tool.started',
      actor: ann.username,
      details: { ...hashes, approvedBy: bob.id },
    });
    expect(succeeded.action).toBe('tool.succeeded');
  });

  test('is not needed to deny, and overrides an allowance for the run', async () => {
    const run = await waiting(ann, write('one.md'));
    const { open, opened } = gate();
    scene.model.script({ ...calls(write('more.md')), holdAfterText: opened }, { text: 'Stopped.' });
    await ann.driver.decide(run.approvalId, true, { allow: true });
    await until(() => scene.model.requests.length === 2);
    await secondPerson('ALWAYS');
    open();
    await ann.driver.decide((await ann.driver.asking(run.id)).pendingApprovals[0].id, false);
    await ann.driver.ended(run.id);
    expect([exists('one.md'), exists('more.md')]).toEqual([true, false]);
  });
});

describe('privacy', () => {
  const follow = (person, id) =>
    person.client.subscribe(
      'subscription ($id: ID!) { conversationEvents(conversationId: $id) { cursor } }',
      { id },
    );
  const drain = async (events) => {
    while (!(await events.next()).done);
  };
  const search = (person, query) =>
    api(
      'query $query: String!',
      'searchKnowledge(workspaceId: $w, query: $query) { text }',
      { query },
      person,
    );

  test("a private word reaches nobody else's prompt, search, event or audit, through one profile", async () => {
    const { id: profileId } = await published({ name: 'Shared', identity: 'One agent for all.' });
    const look = calls(
      call('search_knowledge', { query: 'vault code' }),
      call('list_dir'),
      read('vault.md'),
    );
    const files = { 'vault.md': 'The vault code is zanzibar.' };
    scene.model.script(look, calls(write('vault-copy.md', 'zanzibar')), {
      text: 'It is zanzibar [1].',
    });
    const run = await ann.driver.asking(
      await ann.driver.send('Is it zanzibar?', { profileId, files }),
    );
    expect(scene.lastResult()).toContain('zanzibar');
    const others = [bob, scene.stack];
    const seen = await Promise.all(others.map(inbox));
    await ann.driver.decide(run.pendingApprovals[0].id, false, { reason: 'Not zanzibar.' });
    await ann.driver.ended(run.id);

    scene.model.requests.length = 0;
    for (const person of others) {
      scene.model.script(look, { text: 'Nothing.' });
      seen.push(
        await person.driver.events(await person.driver.send('The vault code?', { profileId })),
      );
      seen.push(await search(person, 'vault code'));
    }
    seen.push(scene.model.requests, await audit());
    expect(scene.model.requests).toHaveLength(4);
    expect(JSON.stringify(seen)).not.toContain('zanzibar');

    // A share opens it to the reader, and still not to the reader's runs, which can be shared on.
    await share(ann, run.conversationId, { personIds: [bob.id] });
    expect(await search(bob, 'vault code')).toEqual([{ text: files['vault.md'] }]);
    scene.model.script(look, { text: 'Nothing.' });
    await bob.driver.ask('The vault code?', { profileId });
    expect(JSON.stringify(scene.model.requests)).not.toContain('zanzibar');
  });

  test('a share lets others read and a member fork, until it is taken back', async () => {
    const run = await answered(ann, 'For everyone');
    await share(ann, run.conversationId, { workspace: true });
    const listed = await api(
      'query',
      'sharedConversations(workspaceId: $w) { items { title owner } }',
      {},
      viewer,
    );
    expect(listed.items).toEqual([{ title: 'For everyone', owner: ann.username }]);
    await expect(
      bob.driver.send('Me too', { conversationId: run.conversationId }),
    ).rejects.toMatchObject(refusal('FORBIDDEN'));

    scene.model.script({ text: 'Forked.' });
    const [step] = await bob.driver.steps(run.id);
    const { id: forkId } = await api(
      'mutation $input: ForkRunInput!',
      'forkRun(input: $input) { id }',
      { input: { runId: run.id, stepId: step.id } },
      bob,
    );
    const fork = await bob.driver.ended(forkId);
    expect(fork.answer).toBe('Forked.');
    await expect(follow(ann, fork.conversationId).next()).rejects.toMatchObject(
      refusal('NOT_FOUND'),
    );

    const events = follow(viewer, run.conversationId);
    await events.next();
    await share(ann, run.conversationId, {});
    await expect(drain(events)).rejects.toMatchObject(refusal('NOT_FOUND'));
  });

  test('removing a member ends their subscriptions and stops their runs', async () => {
    const leaver = await scene.stack.join();
    const run = await waiting(leaver, write('leaver.md'));
    const events = follow(leaver, run.conversationId);
    await events.next();
    await api('mutation $id: ID!', 'removeMember(workspaceId: $w, userId: $id)', { id: leaver.id });
    await expect(drain(events)).rejects.toMatchObject(refusal('NOT_FOUND'));
    expect(await scene.stack.sql('SELECT status FROM runs WHERE id = $1', [run.id])).toEqual([
      { status: 'CANCELLED' },
    ]);
  });
});
