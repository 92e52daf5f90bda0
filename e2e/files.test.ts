import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { ApiClient, startStack, until } from '@waggle/testing';
import iconv from 'iconv-lite';
import { Redis } from 'ioredis';
import { column, makePdf, SCAN } from './make-pdf.js';

const MAX_BYTES = 8 * 2 ** 20;
const FIELDS = 'name status error pageCount scannedPages progress';
const FILE_HEAD = '--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n';

let stack;
let intake;

beforeAll(async () => {
  stack = await startStack({
    processes: [['gateway'], ['intake']],
    env: {
      WAGGLE_MAX_UPLOAD_BYTES: String(MAX_BYTES),
      WAGGLE_LEASE_MS: '1500',
      WAGGLE_SWEEP_MS: '100',
      WAGGLE_MAX_CRASHES: '3',
    },
  });
  intake = stack.processes[1];
});
afterAll(() => stack?.stop());

const upload = (name, bytes) => stack.client.upload(stack.workspaceId, name, bytes);

async function states(id) {
  const query = `subscription ($id: ID!) { fileProgress(fileId: $id) { ${FIELDS} } }`;
  const seen = [];
  for await (const { fileProgress } of stack.client.subscribe(query, { id })) {
    seen.push(fileProgress);
  }
  return seen;
}

const ended = async (id) => ({ id, ...(await states(id)).at(-1) });
const read = async (name, bytes) => ended(await upload(name, bytes));

async function search(query, workspaceId = stack.workspaceId) {
  const { searchKnowledge } = await stack.client.query(
    `query ($workspaceId: ID!, $query: String!) {
      searchKnowledge(workspaceId: $workspaceId, query: $query) { fileId title text page heading }
    }`,
    { workspaceId, query },
  );
  return searchKnowledge;
}

function blobs() {
  const folder = join(stack.dataDir, 'blobs', 'uploads', stack.workspaceId);
  return existsSync(folder) ? readdirSync(folder) : [];
}

function startPost(headers = {}) {
  return request(`${stack.url}/api/workspaces/${stack.workspaceId}/files`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${stack.token}`,
      'content-type': 'multipart/form-data; boundary=x',
      ...headers,
    },
  }).on('error', () => undefined);
}

async function statusOf(post) {
  const [response] = await once(post, 'response');
  post.destroy();
  return response.statusCode;
}

describe('uploading', () => {
  test('keeps a name in any script, without its folders', async () => {
    const file = await read('../年度 报告 é.txt', 'Some text.');
    expect(file).toMatchObject({ name: '年度 报告 é.txt', status: 'READY', progress: 1 });
    const { file: asked } = await stack.client.query(`{ file(id: "${file.id}") { ${FIELDS} } }`);
    expect({ id: file.id, ...asked }).toEqual(file);
  });

  test('takes a file of exactly the limit, and refuses one byte more', async () => {
    await read('full.bin', Buffer.alloc(MAX_BYTES));
    const before = blobs();
    await expect(upload('over.bin', Buffer.alloc(MAX_BYTES + 1))).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('larger than 8 MB'),
    });
    expect(blobs()).toEqual(before);
  });

  test('refuses an announced oversize before it has been sent', async () => {
    const post = startPost({ 'content-length': MAX_BYTES * 2 });
    post.write(FILE_HEAD);
    expect(await statusOf(post)).toBe(413);
  });

  test('leaves nothing of an upload that breaks off', async () => {
    const before = blobs();
    const post = startPost();
    post.write(FILE_HEAD + 'word '.repeat(50_000));
    await until(() => blobs().length > before.length);
    post.destroy();
    await until(() => blobs().length === before.length);
    expect(await stack.sql("SELECT id FROM files WHERE name = 'a.txt'")).toEqual([]);
  });

  test.each([
    ['no file', '--x--\r\n'],
    ['two files', `${FILE_HEAD}one\r\n${FILE_HEAD}two\r\n--x--\r\n`],
    ['another field', `${FILE_HEAD.replace('"file"', '"other"')}one\r\n--x--\r\n`],
    ['no end', `${FILE_HEAD}one`],
    ['a broken header', '--x\r\n broken\r\n\r\none\r\n--x\r\n broken\r\n\r\n--x--\r\n'],
    ['no form', '{}', { 'content-type': 'application/json' }],
  ])('refuses a request with %s', async (_, body, headers = {}) => {
    const before = blobs();
    expect(await statusOf(startPost(headers).end(body))).toBe(400);
    expect(blobs()).toEqual(before);
  });

  test('needs a sign-in and a workspace of the caller', async () => {
    const stranger = new ApiClient(stack.url);
    await expect(stranger.upload(stack.workspaceId, 'a', 'a')).rejects.toMatchObject({
      status: 401,
    });
    await expect(stack.client.upload(randomUUID(), 'a', 'a')).rejects.toMatchObject({
      status: 404,
    });
  });
});

describe('reading', () => {
  const sound = makePdf([column(['Some text on a page.'])]);

  test.each([
    ['empty.txt', '', /is empty/],
    ['blank.md', ' \n\n', /is empty/],
    ['photo.txt', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), /binary.*image\/png/],
    ['locked.pdf', makePdf([column(['Secret'])], { locked: true }), /encrypted/],
    ['cut.pdf', sound.subarray(0, 200), /damaged/],
    ['page.pdf', '<html>Not found</html>', /damaged/],
    ['scan.pdf', makePdf([SCAN, SCAN]), /is a scan/],
    ['blank.pdf', makePdf(['']), /pages are blank/],
  ])('%s fails with its cause', async (name, bytes, cause) => {
    expect(await read(name, bytes)).toMatchObject({
      status: 'FAILED',
      error: expect.stringMatching(cause),
    });
  });

  test('a PDF reads as paragraphs, with pages and headings, and names its scans', async () => {
    const left = ['Every forager that comes home exam-', 'ines the comb, and a well-fed and'];
    const right = ['rested colony then stays well-', 'fed through the whole of winter.'];
    const file = await read(
      'bees',
      makePdf([
        column(['Foraging'], { y: 740, size: 18 }) + column(left) + column(right, { x: 320 }),
        SCAN,
        '',
        column(['蜜蜂在春天采集花蜜并且把它们酿', '造成蜂蜜。']),
      ]),
    );
    expect(file).toMatchObject({ status: 'READY', pageCount: 4, scannedPages: [2] });
    expect(await search('examines')).toEqual([
      {
        fileId: file.id,
        title: 'bees',
        page: 1,
        heading: 'Foraging',
        text: 'Foraging\n\nEvery forager that comes home examines the comb, and a well-fed and rested colony then stays well-fed through the whole of winter.',
      },
    ]);
    expect(await search('酿造')).toMatchObject([
      { page: 4, text: '蜜蜂在春天采集花蜜并且把它们酿造成蜂蜜。' },
    ]);
  });

  test.each(['utf8', 'utf16le', 'gbk'])('text in %s with CRLF reads the same', async (encoding) => {
    const text = `# 建议\n\n我们每天都要锻炼身体，保持健康生活。${encoding}`;
    const bytes = iconv.encode(text.replaceAll('\n', '\r\n'), encoding, { addBOM: true });
    const { id } = await read('advice.md', bytes);
    expect(await search('健康')).toContainEqual({
      fileId: id,
      title: 'advice.md',
      page: null,
      heading: '建议',
      text,
    });
  });

  test('a NUL character harms nothing', async () => {
    await read('log.txt', 'The compressor stopped at noon\0 and started again an hour later.');
    expect(await search('compressor')).toMatchObject([{ title: 'log.txt' }]);
  });
});

describe('searching', () => {
  test('a rare word outweighs a common one', async () => {
    await read('common.txt', 'A kettle.');
    await read('also.txt', 'A kettle and a pot.');
    await read('rare.csv', 'samovars,2');
    const titles = (await search('kettle samovar')).map(({ title }) => title);
    expect([titles[0], titles.slice(1).sort()]).toEqual(['rare.csv', ['also.txt', 'common.txt']]);
  });

  test("covers neither another workspace nor another person's uploads", async () => {
    const { id } = await read('mine.txt', 'The axolotl is private.');
    const created = await stack.client.query('mutation { createWorkspace(name: "Other") { id } }');
    expect(await search('axolotl', created.createWorkspace.id)).toEqual([]);
    expect(await search('axolotl')).toHaveLength(1);

    await stack.sql('UPDATE files SET person_id = $2 WHERE id = $1', [id, randomUUID()]);
    expect(await search('axolotl')).toEqual([]);
    for (const unseen of [id, 'not-an-id']) {
      const refusal = { code: 'NOT_FOUND' };
      await expect(stack.client.query(`{ file(id: "${unseen}") { id } }`)).rejects.toMatchObject(
        refusal,
      );
      await expect(states(unseen)).rejects.toMatchObject(refusal);
    }
  });

  test.each([' ', 'word '.repeat(1000)])('refuses an empty or endless query', async (query) => {
    await expect(search(query)).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  });
});

describe('when things go wrong', () => {
  const long = Array.from({ length: 250_000 }, (_, line) => `Line ${line} of the log.\n`).join('');

  async function halfRead() {
    const id = await upload('long.txt', long);
    const stored = () => stack.sql('SELECT 1 FROM passages WHERE file_id = $1 LIMIT 1', [id]);
    await until(async () => (await stored()).length);
    return id;
  }

  async function expectWhole(id) {
    expect(await ended(id)).toMatchObject({ status: 'READY' });
    const [{ text, epoch }] = await stack.sql(
      `SELECT epoch, (SELECT string_agg(text, '' ORDER BY start) FROM passages WHERE file_id = id) AS text
       FROM files WHERE id = $1`,
      [id],
    );
    expect(text === long).toBe(true);
    expect(epoch).toBeGreaterThan(1);
    const hits = (await search('123456')).filter(({ fileId }) => fileId === id);
    expect(hits).toHaveLength(1);
  }

  function killParsers() {
    const table = execFileSync('ps', ['-A', '-o', 'ppid=,pid='], { encoding: 'utf8' });
    for (const [, pid] of table.matchAll(new RegExp(`^ *${intake.pid} +(\\d+)`, 'gm'))) {
      try {
        process.kill(Number(pid), 'SIGKILL');
      } catch {
        // It has gone by itself.
      }
    }
  }

  test('kill -9 only delays a file, and progress goes on rising', async () => {
    const id = await halfRead();
    const seen = states(id);
    await intake.restart('SIGKILL');
    await expectWhole(id);
    const progress = (await seen).map((file) => file.progress);
    expect(progress.some((share) => share > 0 && share < 1)).toBe(true);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  });

  test('a frozen worker loses its file, and changes nothing when it wakes', async () => {
    const id = await halfRead();
    const frozen = intake;
    frozen.signal('SIGSTOP');
    intake = await stack.spawn(['intake']);
    await ended(id);
    frozen.signal('SIGCONT');
    await frozen.stop('SIGTERM');
    await expectWhole(id);
  });

  test('a wiped queue is filled again', async () => {
    await intake.stop('SIGTERM');
    const id = await upload('patient.txt', 'Still here.');
    const redis = new Redis(stack.env.WAGGLE_REDIS_URL);
    await redis.flushall();
    redis.disconnect();
    await intake.restart();
    expect(await ended(id)).toMatchObject({ status: 'READY' });
  });

  test('a file that keeps crashing its parser fails, and leaves no passages', async () => {
    const id = await halfRead();
    let file;
    void ended(id).then((state) => (file = state));
    await until(() => killParsers() ?? file);
    expect(file).toMatchObject({ status: 'FAILED', error: expect.stringMatching(/crashed 3/) });
    expect(await stack.sql('SELECT 1 FROM passages WHERE file_id = $1', [id])).toEqual([]);
    expect(await read('next.txt', 'All is well.')).toMatchObject({ status: 'READY' });
  });

  test('a file that needs too much memory or time fails with that cause', async () => {
    await intake.stop('SIGKILL');
    intake = await stack.spawn(['intake'], { WAGGLE_PARSE_MEMORY_MB: '256' });
    const swelling = makePdf([Buffer.alloc(2 ** 28, ' ')]);
    expect((await read('swelling.pdf', swelling)).error).toMatch(/more than 256 MB/);
    expect(await read('next.txt', 'All is well.')).toMatchObject({ status: 'READY' });

    await intake.stop('SIGKILL');
    intake = await stack.spawn(['intake'], { WAGGLE_PARSE_TIMEOUT_MS: '50' });
    expect((await read('long.txt', long)).error).toMatch(/more than 0.05 s/);
  });
});
