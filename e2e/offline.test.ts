import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startStack } from '@waggle/testing';
import { column, makePdf } from './make-pdf.js';

let stack;
beforeAll(async () => {
  stack = await startStack();
}, 180_000);
afterAll(() => stack?.stop());

async function ask(text, sending) {
  const run = await stack.driver.ask(text, sending);
  expect(run.error).toBeNull();
  return run;
}

async function askToWrite(text, approve) {
  const { driver } = stack;
  const { id, pendingApprovals } = await driver.asking(await driver.send(text));
  expect(pendingApprovals).toMatchObject([{ tool: 'write_file' }]);
  await driver.decide(pendingApprovals[0].id, approve);
  return driver.ended(id);
}

/** Each quote, after a check that the source it cites holds it. */
function quotesOf({ answer, sources }) {
  return [...answer.matchAll(/^> (.+) \[(\d+)\]$/gm)].map(([, quote, number]) => {
    const source = sources.find((each) => each.number === Number(number));
    expect(source.text.replace(/\s+/g, ' ')).toContain(quote.replace(/⟦(.+?)⟧/g, '[$1]'));
    return quote;
  });
}

test('the API says that it is no language model', async () => {
  expect(await stack.client.query('{ model { offline } }')).toEqual({ model: { offline: true } });
});

test.each([
  ['What is the limit for a hotel per night?', '140 euros per night'],
  ['每周可以远程办公几天？', '最多可以远程办公三天'],
  ['Summarise the travel policy', 'Take the train'],
])('from the workspace folder: %s', async (question, expected) => {
  expect(quotesOf(await ask(question))[0]).toContain(expected);
});

test('a paper is summed up, and a follow-up goes deeper into a cited source', async () => {
  const paper = makePdf([
    column([
      'Hives are hard to weigh in winter [12].',
      'We propose a scale that listens to the hum of the hive.',
      ...['heather', 'clover', 'lime', 'ivy', 'rape', 'acacia', 'chestnut'].map(
        (plant) => `Colonies that fed on ${plant} gained weight steadily.`,
      ),
    ]),
  ]);
  const first = await ask('What does this paper propose?', { files: { 'scale.pdf': paper } });
  expect(quotesOf(first).slice(0, 2)).toEqual([
    'We propose a scale that listens to the hum of the hive.',
    'Hives are hard to weigh in winter ⟦12⟧.',
  ]);
  expect(new Set(first.citations.map(({ sourceNumber }) => sourceNumber))).toEqual(new Set([1]));

  const more = quotesOf(await ask('Expand on [1]', { conversationId: first.conversationId }));
  expect(more).toHaveLength(3);
  expect(more.filter((quote) => first.answer.includes(quote))).toEqual([]);
});

test('it says when it found nothing, and what it could not read', async () => {
  const files = { 'locked.pdf': makePdf([column(['Secret'])], { locked: true }) };
  const run = await ask('Who discovered penicillin?', { files });
  expect(run.answer).toMatch(/I found nothing.*I could not read locked\.pdf: .*password/s);
  expect(run.citations).toEqual([]);
});

test('it lists files and tells the time', async () => {
  const { answer } = await ask('What files are there, and what time is it?');
  expect(answer).toMatch(/- project-notes\.md.*The time is \d{4}-\d\d-\d\dT/s);
});

test('a compound task writes its file once that is approved', async () => {
  const run = await askToWrite('Read the project notes, get the time and write a.md', true);
  expect(run.answer).toContain('I wrote this to a.md.');
  const written = await readFile(join(stack.dataDir, 'workspace', 'a.md'), 'utf8');
  expect(written).toMatch(/18,000 euros.*The time is .*project-notes\.md, Budget/s);
});

test('a denial leaves no file, and the answer says so', async () => {
  const run = await askToWrite('阅读办公室指南，获取当前时间，并写入 b.md', false);
  expect(run.answer).toMatch(/远程办公.*当前时间是.*没有写入 b\.md/s);
  expect(existsSync(join(stack.dataDir, 'workspace', 'b.md'))).toBe(false);
});
