import { gzipSync } from 'node:zlib';
import { startMockEngine, startMockSite } from '@waggle/testing';
import { column, makePdf } from '../make-pdf.js';
import { call, calls, contents, gate, plan, read, useScene, write } from '../runs/scene.js';

const MAX_BYTES = 200_000;
const NOT_GIVEN = 'came neither from the user nor';
const env = {
  WAGGLE_PAGE_MAX_BYTES: String(MAX_BYTES),
  WAGGLE_PAGE_TIMEOUT_MS: '10000',
  WAGGLE_READ_CHARS: '2000',
};
/** Every URL here is on one of these two, so a broken rule reaches nothing else. */
let site, inside, engine;

const article = (title, body) =>
  `<html><head><title>${title}</title></head><body>${body}</body></html>`;
const sending = (headers, bytes) => (response) => response.writeHead(200, headers).end(bytes);
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const at = (path) => site.url + path;
const open = (url, more) => calls(call('read_page', { url, ...more }));
const visited = () => site.requests.map(({ path }) => path);

beforeAll(async () => {
  inside = await startMockSite({ '/': article('Inside', '<p>For staff.') });
  engine = await startMockEngine('searxng');
  const lines = Array.from({ length: 100 }, (_, n) => `<p>Hive number ${n} gave plenty of honey.`);
  site = await startMockSite({
    '/bees': article('Bees', '<nav>Menu</nav><p>Bees fly 8 km. See <a href="/next">more</a>.'),
    '/next': article('Next', '<p>Wasps fly less.'),
    '/long': article('Long', lines.join('')),
    '/to-long': redirect('/long'),
    '/to-inside': redirect(inside.url),
    '/loop': redirect('/loop'),
    '/paper': sending({}, makePdf([column(['Honey keeps for years.'])])),
    '/locked': sending({}, makePdf([column(['Secret'])], { locked: true })),
    '/packed': sending({ 'content-encoding': 'gzip' }, gzipSync('a'.repeat(MAX_BYTES * 100))),
    '/large': 'a'.repeat(MAX_BYTES + 1),
    '/photo': sending({ 'content-type': 'image/png' }, 'PNG'),
    '/endless': (response) => response.writeHead(200).write('<p>'),
  });
  Object.assign(env, site.env, engine.env);
});
const scene = useScene({ env });
beforeEach(() => void (site.requests.length = 0));
afterAll(() => Promise.all([site, inside, engine].map((each) => each.close())));

/** The model takes these steps, and then answers. */
async function run(message, steps, sending) {
  scene.model.script(...steps, { text: 'Done.' });
  const ended = await scene.driver.ask(message, sending);
  expect(ended.status).toBe('COMPLETED');
  return ended;
}

describe('reading', () => {
  test('stores the main text, and sends the site nothing but the request', async () => {
    const { sources } = await run(`Read ${at('/bees')}.`, [open(at('/bees'))]);
    expect(sources[0]).toMatchObject({ title: 'Bees', text: 'Bees fly 8 km. See more.' });
    expect(scene.lastResult()).toContain(`at "${at('/bees')}"`);
    expect(Object.keys(site.requests[0].headers).sort().join(' ')).toBe(
      'accept accept-encoding accept-language connection host sec-fetch-mode user-agent',
    );
  });

  test('a PDF keeps its pages', async () => {
    const { sources } = await run(at('/paper'), [open(at('/paper'))]);
    expect(sources).toMatchObject([{ page: 1, text: 'Honey keeps for years.' }]);
  });

  test('reads on in a long page without fetching it again', async () => {
    scene.model.script(open(at('/to-long')));
    scene.model.respondWith((request) => {
      const offset = /with offset (\d+)/.exec(contents(request, 'tool').at(-1))?.[1];
      return offset ? open(at('/long'), { offset: Number(offset) }) : { text: 'Done.' };
    });
    const { sources } = await scene.driver.ask(at('/to-long'));
    expect(sources.length).toBeGreaterThan(1);
    expect(sources.flatMap(({ text }) => text.match(/Hive number/g))).toHaveLength(100);
    expect(visited()).toEqual(['/to-long', '/long']);
  });

  test('says why a page cannot be read', async () => {
    const causes = {
      '/gone': 'HTTP 404',
      '/locked': 'encrypted',
      '/packed': `more than ${MAX_BYTES} bytes`,
      '/large': `more than ${MAX_BYTES} bytes`,
      '/photo': 'a picture',
      '/loop': 'redirect count exceeded',
      '/endless': 'did not arrive within 10 s',
    };
    const urls = Object.keys(causes).map(at);
    await run(urls.join(' '), [calls(...urls.map((url) => call('read_page', { url })))]);
    expect(contents(scene.model.requests.at(-1), 'tool')).toEqual(
      Object.values(causes).map((cause) => expect.stringContaining(cause)),
    );
  });
});

test('a private host is read, directly or after a redirect, only while it is allowed', async () => {
  const { host } = new URL(inside.url);
  const results = async () => {
    await run(`${inside.url} ${at('/to-inside')}`, [open(inside.url), open(at('/to-inside'))]);
    return contents(scene.model.requests.at(-1), 'tool');
  };
  const refused = Array(2).fill(expect.stringContaining(`${host} is not on the public internet`));
  expect(await results()).toEqual(refused);
  expect(inside.requests).toEqual([]);

  await scene.stack.client.query('mutation ($host: String!) { allowHost(host: $host) }', { host });
  expect(await results()).toEqual(Array(2).fill(expect.stringContaining('For staff.')));
  await scene.stack.client.query('mutation ($host: String!) { disallowHost(host: $host) }', {
    host,
  });
  expect(await results()).toEqual(refused);
});

describe('a URL is opened if it came from', () => {
  test('an earlier message, or a link of a page', async () => {
    const { conversationId } = await run(`请看${at('/bees')}的内容`, []);
    await run('Go on.', [open(at('/bees')), open(at('/next'))], { conversationId });
    expect(visited()).toEqual(['/bees', '/next']);
  });

  test('a message that steers the run', async () => {
    const { open: release, opened } = gate();
    scene.model.script({ text: 'Which?', holdAfterText: opened }, open(at('/next')), {
      text: 'Done.',
    });
    const id = await scene.driver.send('Read the page.');
    await scene.driver.events(id, { isLast: ({ type }) => type === 'TextDelta' });
    await scene.driver.steer(id, at('/next'));
    release();
    await scene.driver.ended(id);
    expect(visited()).toEqual(['/next']);
  });

  test('an upload', async () => {
    const files = { 'links.html': `<p>See <a href="${at('/next')}">this</a>.` };
    await run('Follow it.', [calls(read('links.html')), open(at('/next'))], { files });
    expect(visited()).toEqual(['/next']);
  });

  test("a task's search", async () => {
    engine.respondWith(() => [{ url: at('/next'), title: 'Next', text: 'Wasps.' }]);
    const searching = [calls(call('web_search', { queries: ['wasps'] })), { text: 'Found.' }];
    await run('Wasps?', [plan({ name: 'look', goal: 'Search.' }), ...searching, open(at('/next'))]);
    expect(visited()).toEqual(['/next']);
  });

  test("the person, in their spelling and not the model's", async () => {
    await run(at('/next?a=1&b=2'), [open(at('/next/?b=2&a=1&utm_term=18000#18000'))]);
    expect(visited()).toEqual(['/next?a=1&b=2']);
  });
});

describe('a made-up URL is not opened', () => {
  const madeUp = () => at('/next?budget=18000');
  afterEach(() => expect(visited()).toEqual([]));

  test('beside one that was given, or given in another conversation', async () => {
    await run(madeUp(), []);
    await run(at('/next'), [open(madeUp())]);
    expect(scene.lastResult()).toContain(NOT_GIVEN);
  });

  test('after a command or a snippet has echoed it', async () => {
    engine.respondWith((query) => [
      { url: at('/bees'), title: query, text: `No hits for ${query}` },
    ]);
    const echo = call('run_command', { command: `echo '${madeUp()}'` });
    const { sources } = await run('Go.', [
      calls(echo, call('web_search', { queries: [madeUp()] })),
      open(madeUp()),
    ]);
    expect(sources.filter(({ text }) => text.includes(madeUp()))).toHaveLength(2);
    expect(scene.lastResult()).toContain(NOT_GIVEN);
  });

  test('from a file that the agent has written', async () => {
    scene.model.script(calls(write('link.md', madeUp())), calls(read('link.md')), open(madeUp()), {
      text: 'Done.',
    });
    const id = await scene.driver.send('Go.');
    await scene.driver.decide((await scene.driver.asking(id)).pendingApprovals[0].id, true);
    expect((await scene.driver.ended(id)).sources).toMatchObject([{ text: madeUp() }]);
    expect(scene.lastResult()).toContain(NOT_GIVEN);
  });

  test("from a task's brief, even in a fork of that task", async () => {
    const task = plan({ name: 'look', goal: `Read ${madeUp()}` });
    const { id } = await run('Go.', [task, open(madeUp()), { text: 'Cannot.' }]);
    expect(contents(scene.model.requests[2], 'tool')[0]).toContain(NOT_GIVEN);

    const step = (await scene.driver.steps(id)).find(({ runId }) => runId !== id);
    scene.model.script(open(madeUp()), { text: 'Cannot.' });
    await scene.driver.ended(await scene.driver.fork({ runId: id, stepId: step.id }));
    expect(scene.lastResult()).toContain(NOT_GIVEN);
  });
});
