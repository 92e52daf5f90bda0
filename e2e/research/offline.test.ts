import { startStack } from '@waggle/testing';

let stack;
beforeAll(async () => (stack = await startStack()), 120_000);
afterAll(() => stack?.stop());

test('the offline model researches files by quotation, and names what it did not find', async () => {
  const files = {
    'ferry.md': '# Ferry\n\nThe ferry to Lundy leaves at half past nine from Bideford.',
  };
  const question = 'When does the ferry leave? Who won the zeppelin regatta?';
  const run = await stack.driver.ask(question, { mode: 'RESEARCH', files });
  expect(run.tasks.map(({ status }) => status)).toEqual(['COMPLETED', 'COMPLETED']);
  expect(run.answer).toMatch(
    /## Findings[^]*half past nine[^]*## Disagreements[^]*## Gaps\n\n- No source .*zeppelin/,
  );
  expect(run.citations).toMatchObject([{ verdict: 'SUPPORTED' }]);
});

test('it reports in Chinese on a Chinese question', async () => {
  const files = { '渡轮.md': '# 渡轮\n\n开往鼓浪屿的渡轮每天早上七点半出发。' };
  const run = await stack.driver.ask('渡轮几点出发？', { mode: 'RESEARCH', files });
  expect(run.answer).toMatch(/## 发现[^]*七点半[^]*## 不足之处/);
});
