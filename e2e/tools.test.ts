import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { startMockProvider, startStack, tempFolder, until } from '@waggle/testing';
import { column, makePdf, SCAN } from './make-pdf.js';

const outside = tempFolder();
const folder = join(outside, 'folder');
/** Stands in every file that no tool may show. */
const CANARY = 'canary';

let model;
let stack;

function put(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

beforeAll(async () => {
  cpSync('examples/workspace', folder, { recursive: true });
  // PostgreSQL may run as another user, who must be able to reach the data folder.
  for (const path of [outside, folder]) chmodSync(path, 0o755);
  for (const path of ['../outside.txt', '.env', 'app/.Env.local', '.git/config', 'tls/a.key']) {
    put(path, CANARY);
  }
  put('deploy', `-----BEGIN OPENSSH PRIVATE KEY-----\n${CANARY}`);
  const links = {
    'to-outside.txt': '../outside.txt',
    'to-parent': '..',
    'to-env.txt': '.env',
    'to-git': '.git',
    'to-state': 'state',
    'to-policies': 'policies',
    'to-nothing.txt': '../made-through-link.txt',
    'app/loop': '..',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  execFileSync('mkfifo', [join(folder, 'pipe.txt')]);

  model = await startMockProvider();
  stack = await startStack({
    processes: [['gateway', 'router', 'tool-runner'], ['intake']],
    env: {
      ...model.env,
      WAGGLE_WORKSPACE_DIR: folder,
      WAGGLE_DATA_DIR: join(folder, 'state'),
      WAGGLE_READ_CHARS: '2000',
      WAGGLE_LIST_ENTRIES: '30',
      WAGGLE_FOLDER_MAX_ENTRIES: '60',
      WAGGLE_FOLDER_MAX_BYTES: '100000',
      WAGGLE_MAX_ATTACHMENTS: '3',
    },
  });
  put('state/note.txt', CANARY);
});
afterAll(async () => {
  await stack?.stop();
  await model?.close();
});

const RUN = `query ($id: ID!) { run(id: $id) {
  id conversationId status error attachments { name } pendingApprovals { id preview }
  sources { title fileId page heading text }
  events { items { ... on ToolFinished { callId ok } ... on RunWaiting { waitingFor } } }
} }`;
const look = async (id) => (await stack.client.query(RUN, { id })).run;

async function send(input = {}) {
  const { sendMessage } = await stack.client.query(
    'mutation ($input: SendMessageInput!) { sendMessage(input: $input) { id } }',
    { input: { workspaceId: stack.workspaceId, text: 'Go on.', ...input } },
  );
  return sendMessage.id;
}

/** Has the model make the calls in one step, approves what asks, and gives what came back. */
async function calls(list, input) {
  const toolCalls = list.map(([tool, given]) => ({ tool, arguments: given }));
  model.script({ toolCalls }, { text: 'Done.' });
  const id = await send(input);
  const previews = [];
  const run = await until(async () => {
    const state = await look(id);
    for (const approval of state.pendingApprovals) {
      previews.push(approval.preview);
      await stack.client.query(
        `mutation { decideApproval(id: "${approval.id}", approve: true) { id } }`,
      );
    }
    return ['COMPLETED', 'FAILED'].includes(state.status) && state;
  });
  expect(run.error).toBeNull();
  const replies = model.requests.at(-1).messages.filter(({ role }) => role === 'tool');
  const texts = replies.slice(-list.length).map(({ content }) => content);
  const oks = run.events.items.filter((event) => 'ok' in event).map(({ ok }) => ok);
  return { ...run, texts, text: texts[0], oks, previews };
}

const call = (tool, given, input) => calls([[tool, given]], input);
const upload = (name, bytes) => stack.client.upload(stack.workspaceId, name, bytes);

test('a mistake in a call comes back with how to mend it', async () => {
  const { texts } = await calls([
    ['fetch_file', {}],
    ['read_file', '{"path": '],
    ['read_file', { file: 'a' }],
    ['read_file', '[]'],
    ['read_file', { path: 'policies' }],
    ['read_file', { path: 'project-notes.md', offset: 2 ** 40 }],
    ['list_dir', { path: 'project-notes.md' }],
    ['list_dir', { path: null }],
    ['current_time', ''],
  ]);
  expect(texts).toEqual(
    [
      /no tool "fetch_file".*read_file/,
      /not valid JSON.*"required":\["path"\]/,
      /path: .*Unrecognized key: "file"/,
      /not a JSON object/,
      /use list_dir/,
      /past its end/,
      /Use read_file/,
      /project-notes\.md \(\d+ bytes\)/,
      /\d{4}-\d\d-\d\dT\d\d:\d\d/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

describe('the workspace folder', () => {
  test('lists only what may be read', async () => {
    const { text } = await call('list_dir', {});
    expect(text).toMatch(/^to-policies\/$/m);
    expect(text).toContain('办公室指南.md');
    expect(text).not.toMatch(/env|git|state|outside|parent|pipe|nothing/);
  });

  test('shows nothing outside it, no secret and none of the data folder', async () => {
    const files = [
      ...['../outside.txt', 'app/../../outside.txt', '..\\outside.txt', 'a\0b'],
      ...[join(outside, 'outside.txt'), 'to-outside.txt', 'to-parent/outside.txt'],
      ...['.env', 'app/.Env.local', 'to-env.txt', '.git/config', 'to-git/config', 'tls/a.key'],
      ...['state/note.txt', 'STATE/note.txt', 'to-state/note.txt', 'pipe.txt', 'deploy'],
    ];
    const folders = ['..', outside, 'to-parent', '.git', 'to-git', 'state', 'to-state'];
    const { oks, texts } = await calls([
      ...files.map((path) => ['read_file', { path }]),
      ...folders.map((path) => ['list_dir', { path }]),
    ]);
    expect(oks).toEqual([...files, ...folders].map(() => false));
    expect(texts.join()).not.toContain(CANARY);
    expect((await call('search_knowledge', { query: CANARY })).sources).toEqual([]);
  });

  test('a long file is read piece by piece', async () => {
    const lines = Array.from({ length: 300 }, (_, line) => `  line ${line}`).join('\n');
    put('long.py', lines);
    const first = await call('read_file', { path: 'long.py' });
    const offset = Number(/with offset (\d+)/.exec(first.text)[1]);
    const second = await call('read_file', { path: './long.py', offset });
    expect(second.text).not.toContain('read on');
    expect(`${first.sources[0].text}\n${second.sources[0].text}`).toBe(lines);
  });

  test('a search notices new, changed and removed files, PDFs too', async () => {
    const found = async (query) => (await call('search_knowledge', { query })).sources;
    put('zoo/news.txt', 'The okapi has arrived.');
    put('zoo/map.pdf', makePdf([column(['Entrance']), column(['The tapirs live by the lake.'])]));
    expect(await found('okapi tapir')).toMatchObject([
      { title: 'zoo/news.txt', fileId: null },
      { title: 'zoo/map.pdf', page: 2 },
    ]);
    put('zoo/news.txt', 'The hyena has arrived.');
    rmSync(join(folder, 'zoo/map.pdf'));
    expect(await found('okapi tapir hyena')).toMatchObject([{ text: 'The hyena has arrived.' }]);
    expect(await found('健康')).toMatchObject([{ heading: '保持健康生活' }]);
    expect(await found('economy')).toMatchObject([{ title: 'policies/travel-policy.md' }]);
  });

  test('says what a listing or a search left out', async () => {
    put('huge.txt', 'word '.repeat(30_000));
    for (let number = 0; number < 70; number++) put(`many/${number}.txt`, 'A note.');
    const { texts } = await calls([
      ['search_knowledge', { query: 'budget' }],
      ['list_dir', { path: 'many' }],
      ['list_dir', { path: 'many/', offset: 60 }],
    ]);
    for (const path of ['many', 'huge.txt']) rmSync(join(folder, path), { recursive: true });
    expect(texts[0]).toMatch(/limits of one search\): huge\.txt.*Not all of the folder/);
    expect(texts[1]).toContain('40 more: list on with offset 30');
    expect(texts[2].match(/many\/\d+\.txt/g)).toHaveLength(10);
  });

  test('belongs to the first workspace alone', async () => {
    const created = await stack.client.query('mutation { createWorkspace(name: "Other") { id } }');
    const workspaceId = created.createWorkspace.id;
    const { texts, sources } = await calls(
      [
        ['list_dir', {}],
        ['read_file', { path: 'project-notes.md' }],
        ['search_knowledge', { query: 'budget' }],
        ['write_file', { path: 'a.md', content: 'a' }],
      ],
      { workspaceId },
    );
    expect(sources).toEqual([]);
    expect(texts[0]).toContain('There are no files');
    expect(texts[3]).toContain('no tool "write_file"');
    const offered = model.requests.at(-1).tools.map((tool) => tool.function.name);
    expect(offered).not.toContain('write_file');

    const tasks = await stack.client.query(`{
      en: exampleTasks(workspaceId: "${stack.workspaceId}") { text }
      zh: exampleTasks(workspaceId: "${stack.workspaceId}", language: "zh") { text }
      other: exampleTasks(workspaceId: "${workspaceId}") { text }
    }`);
    expect(tasks).toEqual({
      en: expect.arrayContaining([
        { text: 'Read the project notes, get the time and write summary.md' },
      ]),
      zh: expect.arrayContaining([{ text: '每周可以远程办公几天？' }]),
      other: [],
    });
  });
});

describe('uploads', () => {
  test('sit beside the folder, under names of their own, in their conversation only', async () => {
    const pdf = makePdf([column(['The quokka is on page one.']), SCAN, column(['Page three.'])]);
    const fileIds = [
      await upload('paper.pdf', pdf),
      await upload('project-notes.md', 'Uploaded first.'),
      await upload('project-notes.md', 'Uploaded second.'),
    ];
    const run = await calls(
      ['paper.pdf', 'project-notes.md', 'project-notes (2).md', './project-notes.md'].map(
        (path) => ['read_file', { path }],
      ),
      { fileIds },
    );
    expect(run.texts).toEqual(
      [/Scanned pages of paper.pdf.*: 2/, /Uploaded first/, /Uploaded second/, /rooftop/].map(
        (pattern) => expect.stringMatching(pattern),
      ),
    );
    expect(run.sources.filter(({ title }) => title === 'paper.pdf')).toMatchObject([
      { fileId: fileIds[0], page: 1, text: 'The quokka is on page one.' },
      { fileId: fileIds[0], page: 3, text: 'Page three.' },
    ]);

    const again = { conversationId: run.conversationId, fileIds: [fileIds[2]] };
    const search = ['search_knowledge', { query: 'quokka railing' }];
    const later = await calls([['list_dir', {}], search], again);
    expect(later.attachments).toEqual([{ name: 'project-notes (2).md' }]);
    expect(later.text).toMatch(/paper\.pdf \(upload, 3 pages\).*\.\/project-notes\.md/s);
    expect(later.texts[1]).toMatch(/quokka.*railing/s);
    expect((await calls([search])).text).not.toContain('page one');
  });

  test('can be attached only by their owner, and only so many', async () => {
    const fileIds = await Promise.all(['a', 'b', 'c', 'd'].map((name) => upload(name, 'Text.')));
    await expect(send({ fileIds })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
    await stack.sql('UPDATE files SET person_id = gen_random_uuid() WHERE id = $1', [fileIds[0]]);
    for (const id of [fileIds[0], 'not-an-id']) {
      await expect(send({ fileIds: [id] })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    }
  });

  test('a message waits for its files, whether they are read or fail', async () => {
    const intake = stack.processes[1];
    await intake.stop('SIGTERM');
    const fileIds = [await upload('late.txt', 'Worth the wait.'), await upload('void.txt', '')];
    const reads = ['late.txt', 'void.txt'].map((path) => ['read_file', { path }]);
    const running = calls(reads, { fileIds });
    await until(async () => {
      const { runs } = await stack.client.query(
        `{ runs(workspaceId: "${stack.workspaceId}", status: WAITING) { items { id } } }`,
      );
      return runs.items.length;
    });
    await intake.restart();
    const { texts, events } = await running;
    expect(events.items).toContainEqual({ waitingFor: 'FILES' });
    expect(texts[0]).toContain('Worth the wait.');
    expect(texts[1]).toContain('The file is empty.');
  });
});

describe('write_file', () => {
  test('shows a diff, and creates the file and its folders', async () => {
    const { previews, oks } = await call('write_file', { path: 'out/总结.md', content: 'a\nb\n' });
    expect(previews).toEqual([
      expect.stringMatching(/^--- \/dev\/null\n.*总结.*\n@@ .*\n\+a\n\+b\n$/),
    ]);
    expect(oks).toEqual([true]);
    expect(readFileSync(join(folder, 'out/总结.md'), 'utf8')).toBe('a\nb\n');
  });

  test('never overwrites, follows a link or makes a hidden file, and does not ask to', async () => {
    const paths = [
      ...['project-notes.md', 'policies', 'new/', '.', '../new.txt', join(outside, 'new.txt')],
      ...['to-nothing.txt', 'to-parent/new.txt', 'to-policies/new.txt', 'project-notes.md/a'],
      ...['.profile', '.git/hooks/a', 'new.pem', 'state/new.txt', 'a\nb', 'x'.repeat(300)],
    ];
    const { oks, previews } = await calls(
      paths.map((path) => ['write_file', { path, content: 'new' }]),
    );
    expect(oks).toEqual(paths.map(() => false));
    expect(previews).toEqual([]);
    for (const name of ['new.txt', 'made-through-link.txt']) {
      expect(existsSync(join(outside, name))).toBe(false);
    }
  });
});
