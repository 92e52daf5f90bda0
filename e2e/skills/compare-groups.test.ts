import { readFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { startStack } from '@waggle/testing';
import { call, calls, useScene } from '../runs/scene.js';
import { blocksOf, downloadOf } from './shown.js';

jest.setTimeout(120_000);

const reference = (name) => readFileSync(`e2e/skills/reference/${name}`, 'utf8');
const list = (group, width) => Array.from({ length: width }, (_, at) => `${group}${at + 1}`).join();
const query = (width) =>
  `SELECT name AS id, [${list('a', width)}] AS a, [${list('b', width)}] AS b FROM samples`;

describe.each(['auto', 'just-bash'])('with WAGGLE_SANDBOX=%s', (backend) => {
  const scene = useScene({ env: { WAGGLE_SANDBOX: backend, WAGGLE_SANDBOX_TIMEOUT_MS: '90000' } });

  async function compare(input, csv) {
    scene.model.script(calls(call('skill_compare-groups', input)), { text: 'Done.' });
    const files = csv ? { 'samples.csv': csv } : {};
    const run = await scene.driver.ask('Compare the control and treated samples', { files });
    expect(scene.lastResult()).not.toMatch(/^Error/);
    return { run, output: JSON.parse(run.sources[0].text) };
  }

  test("its figures are SciPy's", async () => {
    const { run, output } = await compare({ rows: query(12) }, reference('samples.csv'));
    const expected = JSON.parse(reference('expected.json')).rows;
    const [header, ...rows] = await downloadOf(scene.stack, run);
    expect(rows).toHaveLength(expected.length);
    const differences = expected.flatMap((row, at) =>
      Object.entries(row).flatMap(([column, wanted]) => {
        const got = rows[at][header.indexOf(column)];
        const isClose =
          typeof got === 'number' &&
          wanted !== null &&
          Math.abs(got - wanted) <= 1e-6 * Math.abs(wanted);
        return got === wanted || isClose ? [] : { id: row.id, column, got, wanted };
      }),
    );
    expect(differences).toEqual([]);

    expect(output).toMatchObject({
      status: 'partial',
      method: expect.stringMatching(/Welch.*Benjamini-Hochberg/),
      tested: expected.length - 4,
      significant: expected.filter(({ q }) => q !== null && q <= 0.05).length,
      notes: expect.arrayContaining([
        'Not tested, as a group has fewer than 2 values: 2 rows.',
        'Not tested, as neither group varies: 2 rows.',
      ]),
    });
    expect(await blocksOf(scene.stack, run)).toMatchObject([
      { steps: [{ detail: expect.stringContaining(query(12)) }] },
      { type: 'ChartBlock' },
      { type: 'TableBlock', totalRows: expected.length },
      { name: 'comparison.csv' },
    ]);
  });

  test('log2 values give a fold change by their difference, and an id stays text', async () => {
    const rows = [{ id: '=1+1', a: [-2, 0], b: [1, 3] }];
    const { run, output } = await compare({ rows, log2: true });
    expect(output.top).toMatchObject([{ fold_change: 8 }]);
    expect((await downloadOf(scene.stack, run))[1][0]).toBe("'=1+1");
  });

  test('no row is lost at the limit of an ordinary query', async () => {
    const rows = 'SELECT range AS id, [1, 2 + range % 7] AS a, [5, 6.5] AS b FROM range(10001)';
    const { run, output } = await compare({ rows });
    expect(output).toMatchObject({ rows: 10_001, tested: 10_001 });
    expect((await downloadOf(scene.stack, run)).at(-1)[0]).toBe('10000');
  });
});

describe('the offline model', () => {
  let stack;
  beforeAll(async () => void (stack = await startStack()), 180_000);
  afterAll(() => stack?.stop());

  const task = JSON.parse(readFileSync('examples/tasks.json', 'utf8')).find(
    ({ needs }) => needs === 'expression.csv',
  );

  test.each([
    [task.en, /^Of 60 rows, 59 could be tested.*higher in treated than in control.*Welch/s],
    [task.zh, /^共 60 行，其中 59 行可以检验/],
  ])('%s', async (question, expected) => {
    expect((await stack.driver.ask(question)).answer).toMatch(expected);
  });

  test('it takes every column of a wide table, and the control as the baseline', async () => {
    const values = Array.from({ length: 60 }, (_, at) => at + 1);
    const files = {
      'wide.csv': `name,${list('treated', 30)},${list('control', 30)}\nx,${values}\n`,
    };
    const run = await stack.driver.ask('Compare the treated with the control samples', { files });
    expect((await downloadOf(stack, run))[1].slice(0, 5)).toEqual(['x', 30, 30, 45.5, 15.5]);
  });
});
