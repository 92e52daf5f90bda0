import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@waggle/testing';
import { call, calls, read, useScene } from '../runs/scene.js';
import { askWith, filesOf, tablesHolding } from './api.js';

const scene = useScene({
  env: { WAGGLE_SWEEP_MS: '200', WAGGLE_SANDBOX_LIBRARY_FILES: '3' },
  apart: true,
});
const people = {};
let admin, ann, bob, viewer;

beforeAll(async () => {
  people.ann = await scene.stack.join();
  people.bob = await scene.stack.join();
  people.viewer = await scene.stack.join({ role: 'VIEWER' });
  [admin, ann, bob, viewer] = [scene.stack, people.ann, people.bob, people.viewer].map(filesOf);
});

afterEach(async () => {
  for (const { id } of (await admin.library()).items) await admin.delete(id);
});

const search = (query) => call('search_knowledge', { query });
const command = (text) => call('run_command', { command: text });
const script = (code) => call('run_code', { language: 'javascript', code });
const texts = ({ sources }) => sources.map(({ text }) => text);
const blobOf = (id) => join(scene.stack.dataDir, 'blobs', 'uploads', scene.stack.workspaceId, id);
const failsWith = (attempt, code) => expect(attempt).rejects.toMatchObject({ code });

async function resultOf(toolCall, sending) {
  await askWith(scene, people.bob, [toolCall], sending);
  return scene.lastResult();
}

async function detailsOf({ client }, { id }) {
  const query = `query ($id: ID!) { run(id: $id) {
    sources { fileId start text heading }
    blocks { __typename ... on FileBlock { artifactId } }
  } }`;
  return (await client.query(query, { id })).run;
}

async function auditOf(action) {
  const query = `query ($id: ID!, $action: String) {
    auditLog(workspaceId: $id, filter: { action: $action }) { items { action subject } }
  }`;
  const { auditLog } = await scene.stack.client.query(query, {
    id: scene.stack.workspaceId,
    action,
  });
  return auditLog.items;
}

describe('the library', () => {
  test("every tool of another person's run sees it, under names that do not clash", async () => {
    await ann.publish('budget.md', 'The smoker costs 40 euros.');
    const files = { 'budget.md': 'The veil costs 25 euros.' };
    expect(await resultOf(call('list_dir'), { files })).toMatch(/\/library\/\nbudget.md \(upload/);
    expect(await resultOf(call('list_dir', { path: '/library/' }))).toMatch(
      /^\/library\/budget.md/,
    );
    expect(await resultOf(read('/library/budget.md'), { files })).toContain('smoker');
    expect(await resultOf(read('library/budget.md'))).toContain('smoker');
    expect(await resultOf(search('smoker'))).toContain('40 euros');
    expect(await resultOf(command('cat budget.md /library/budget.md'), { files })).toMatch(
      /veil.*smoker/,
    );
    const code = "console.log(require('fs').readFileSync('/library/budget.md', 'utf8'))";
    expect(await resultOf(script(code))).toContain('smoker');
  });

  test('a sandbox gets the files that it names, or as many as fit, and is told so', async () => {
    for (const name of ['a', 'b', 'c', 'd']) await ann.publish(`${name}.txt`, `Frame ${name}.`);
    expect(await resultOf(command('ls /library/ /library/d.txt'))).toMatch(
      /3 of the 4[^]*a.txt\nb.txt\nd.txt/,
    );
    expect(await resultOf(command('cat /library/d.txt'))).toMatch(/1 of the 4[^]*Frame d/);
  });

  test('is listed by name, in pages, and gives a second file of one name a number', async () => {
    for (const name of ['b.md', 'Äpfel.md', 'b.md', 'b.md']) await ann.publish(name, 'Text.');
    const names = ({ items }) => items.map(({ libraryName }) => libraryName);
    const page = await viewer.library({ first: 3 });
    expect(names(page)).toEqual(['b (2).md', 'b (3).md', 'b.md']);
    expect(names(await viewer.library({ after: page.next }))).toEqual(['Äpfel.md']);
    expect(names(await viewer.library({ name: 'äP' }))).toEqual(['Äpfel.md']);
  });

  test('only its contributors and admins change a document, and each change is audited', async () => {
    const id = await ann.upload('rules.md', 'Wear gloves.');
    await failsWith(admin.add(id), 'NOT_FOUND');
    await ann.add(id);
    const own = await bob.upload('mine.md', 'Wear nothing.');
    await failsWith(bob.replace(id, own), 'FORBIDDEN');
    await failsWith(bob.remove(id), 'FORBIDDEN');
    await failsWith(viewer.delete(id), 'FORBIDDEN');
    await failsWith(ann.replace(id, own), 'NOT_FOUND');
    await failsWith(ann.replace(id, id), 'CONFLICT');
    await failsWith(ann.add(await ann.upload('empty.md', '')), 'CONFLICT');

    const next = await admin.upload('rules-new.txt', 'Wear a veil.');
    expect(await admin.replace(id, next)).toEqual({ libraryName: 'rules.txt', version: 2 });
    await ann.remove(id);
    await failsWith(bob.get(id), 'NOT_FOUND');
    await failsWith(ann.get(next), 'NOT_FOUND');
    expect(await resultOf(read('/library/rules.txt'))).not.toContain('Wear');
    expect((await auditOf('library')).slice(0, 3)).toEqual([
      { action: 'library.removed', subject: 'rules.txt' },
      { action: 'library.replaced', subject: 'rules.txt' },
      { action: 'library.added', subject: 'rules.md' },
    ]);
  });

  test('the old version serves until a new one is ready, and its citations still open', async () => {
    const old = await ann.publish('price.md', '# Jars\n\nA jar costs 7 euros.');
    const cited = await askWith(scene, people.bob, [search('jar')]);

    await scene.stack.processes.at(-1).stop();
    const [broken, next] = [
      await ann.store('price.md', ''),
      await ann.store('price.md', 'A jar costs 9 euros.'),
    ];
    await ann.replace(old, next);
    await ann.replace(old, broken);
    expect(texts(await askWith(scene, people.bob, [search('jar')]))).toEqual(texts(cited));
    await scene.stack.spawn(['intake']);
    await Promise.all([ann.read(broken), ann.read(next)]);
    expect(texts(await askWith(scene, people.bob, [search('jar')]))).toEqual([
      'A jar costs 9 euros.',
    ]);
    expect(await resultOf(read('/library/price.md'))).toContain('9 euros');

    const [{ fileId, start, text }] = (await detailsOf(people.bob, cited)).sources;
    const { passages } = await bob.get(fileId, `passages(from: ${start}) { text heading }`);
    expect([fileId, passages]).toEqual([
      old,
      [{ text: expect.stringContaining(text), heading: 'Jars' }],
    ]);

    await ann.deleteVersion(next);
    expect(await resultOf(read('/library/price.md'))).toContain('7 euros');
    expect(await ann.delete(old)).toEqual([broken, old]);
  });

  test('the original is a download that no browser would run', async () => {
    const id = await ann.publish('页.txt', '<script>alert(1)</script>');
    const response = await viewer.fetch(`/api/files/${id}`);
    expect(await response.text()).toBe('<script>alert(1)</script>');
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment.*%E9%A1%B5.txt/),
    });
  });
});

describe('deleting a file', () => {
  test('leaves tombstones of all that was made from it, in forks too, and nothing else', async () => {
    const id = await ann.publish('queen.md', '# zqheading\n\nThe queen is called zqsecret.');
    await ann.publish('drone.md', 'Drones have no sting.');
    const copy =
      "fs = require('fs'); fs.writeFileSync('copy.txt', fs.readFileSync('/library/queen.md'))";
    const run = await askWith(scene, people.bob, [
      read('/library/queen.md'),
      command('cat /library/queen.md /library/drone.md'),
      command('cat /library/drone.md'),
    ]);
    const { conversationId } = run;
    const silent = await askWith(scene, people.bob, [script(copy)], { conversationId });
    const later = await askWith(scene, people.bob, [command('cat copy.txt')], { conversationId });
    expect(scene.lastResult()).toContain('zqsecret');
    const { driver } = people.bob;
    const stepId = (await driver.steps(later.id)).findLast(({ aside }) => !aside).id;
    const fork = await driver.ended(await driver.fork({ runId: later.id, stepId }));
    const [{ artifactId }] = (await detailsOf(people.bob, silent)).blocks;
    expect(await tablesHolding(scene.stack, 'zqsecret')).toEqual(
      expect.arrayContaining(['passages', 'postings', 'sources']),
    );

    await ann.delete(id);
    expect(await tablesHolding(scene.stack, 'zqsecret')).toEqual([]);
    expect(await tablesHolding(scene.stack, 'zqheading')).toEqual([]);
    expect(existsSync(blobOf(id))).toBe(false);
    expect(texts(await driver.run(run.id)).sort()).toEqual(['Drones have no sting.', null, null]);
    expect((await detailsOf(people.bob, silent)).blocks).toEqual([{ __typename: 'DeletedBlock' }]);
    expect((await bob.fetch(`/api/artifacts/${artifactId}`)).status).toBe(404);
    expect(JSON.stringify(await driver.steps(fork.id))).toContain('The file has been deleted.');
    expect(await resultOf(command('cat copy.txt'), { conversationId })).toContain('No such file');
    await failsWith(ann.get(id), 'NOT_FOUND');
  });

  test('keeps a private name out of the audit log', async () => {
    const id = await bob.upload('resignation.md', 'I am leaving.');
    await failsWith(admin.delete(id), 'NOT_FOUND');
    await bob.delete(id);
    expect((await auditOf('file'))[0]).toEqual({ action: 'file.deleted', subject: id });
  });

  test('while it is being read leaves nothing, and frees the run that waits for it', async () => {
    const id = await bob.store('long.txt', 'The zqracing bee flies far.\n'.repeat(600_000));
    scene.model.respondWith(() => ({ text: 'Gone.' }));
    const runId = await people.bob.driver.send('Read it.', { fileIds: [id] });
    await until(
      async () =>
        (await scene.stack.sql(`SELECT 1 FROM passages WHERE file_id = '${id}' LIMIT 1`)).length >
        0,
    );
    await bob.delete(id);
    expect((await people.bob.driver.ended(runId)).status).toBe('COMPLETED');
    await bob.upload('after.txt', 'Intake still works.');
    expect(await tablesHolding(scene.stack, 'zqracing')).toEqual([]);
  });

  test('while a program works on it stores nothing of its output', async () => {
    const id = await ann.publish('slow.md', 'The zqlate swarm.');
    const code = `const text = require('fs').readFileSync('/library/slow.md', 'utf8');
      for (const end = Date.now() + 2500; Date.now() < end; );
      console.log(text)`;
    scene.model.respondWith(({ messages }) =>
      messages.at(-1).role === 'tool' ? { text: 'Done.' } : calls(script(code)),
    );
    const runId = await people.bob.driver.send('Go.');
    await people.bob.driver.when(runId, ({ status }) => status === 'WAITING');
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await ann.delete(id);
    expect(texts(await people.bob.driver.ended(runId))).toEqual([null]);
    await until(async () => (await tablesHolding(scene.stack, 'zqlate')).length === 0);
  });

  test('that breaks off half way is finished by the sweep', async () => {
    const id = await ann.publish('half.md', 'The zqhalf moon.');
    await askWith(scene, people.bob, [read('/library/half.md')]);
    await scene.stack.sql(
      'ALTER TABLE sources ADD CONSTRAINT broken CHECK (text IS NOT NULL) NOT VALID',
    );
    await expect(ann.delete(id)).rejects.toThrow();
    await failsWith(ann.get(id), 'NOT_FOUND');
    expect(await tablesHolding(scene.stack, 'zqhalf')).toContain('sources');

    await scene.stack.sql(
      'ALTER TABLE sources DROP CONSTRAINT broken; UPDATE file_deletions SET due_at = now()',
    );
    await until(async () => (await scene.stack.sql('SELECT 1 FROM file_deletions')).length === 0);
    expect(await tablesHolding(scene.stack, 'zqhalf')).toEqual([]);
    expect(existsSync(blobOf(id))).toBe(false);
  });
});
