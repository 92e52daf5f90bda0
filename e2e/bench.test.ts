import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { checkedRun } from '../bench/measure/load.js';
import { Report } from '../bench/report.js';

test('every scenario runs in its tiny form, and gives figures', async () => {
  const command = ['scripts/run.js', 'bench/main.ts', '--smoke'];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: process.env });

  expect(stdout).toMatch(/Load average [\d.]+ before/);
  expect(stdout).toMatch(/^\| Chat: CPU per run, ms +\| [\d,.]+ +\|$/m);
  expect(stdout).toMatch(/^\| Cancel to the run's end, ms +\| [\d,.]+ \(/m);
  expect(stdout).not.toMatch(/NaN|undefined|LangGraph/);
}, 300_000);

describe('a run counts only if it went as scripted', () => {
  const tool = { type: 'tool', ok: true };
  const text = { type: 'text', text: 'Go t1' };
  const end = { type: 'end' };
  const check = (sights) => checkedRun({ ask: () => sights }, { tokens: 2, steps: 1 });

  test('the scripted run', async () => {
    await expect(check([tool, text, end])).resolves.toEqual(expect.any(Number));
  });

  test.each([
    ['a short answer', [tool, { ...text, text: 'Go' }, end]],
    ['a missing step', [text, end]],
    ['a failed tool call', [{ ...tool, ok: false }, text, end]],
    ['a stream that breaks off', [tool, text]],
    ['a failed run', [tool, text, { ...end, error: 'Out of budget' }]],
  ])('not %s', async (_, sights) => {
    await expect(check(sights)).rejects.toMatchObject({ code: 'ERR_ASSERTION' });
  });
});

test('a comparison gives medians, ranges, the ratio and the verdict', () => {
  const report = new Report();
  const rounds = new Map([
    ['Waggle', [9, 4, 6]],
    ['LangGraph.js', [10, 120, 8]],
  ]);
  report.compare('CPU', rounds, (ms) => ms, 0.5);
  expect(String(report)).toContain('| 6.0 (4.0–9.0) | 10.0 (8.0–120) | 0.60  | 0.5, missed |');
});
