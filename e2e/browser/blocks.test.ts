import { readFileSync } from 'node:fs';
import { writingFiles } from '../runs/outputs.js';
import { gate, onMockedStack } from './mocked.js';

const world = onMockedStack();

// Vega would read these names as paths, and the cell as a tag if it were HTML.
const GRID = {
  columns: ['hive.name', 'kg "net" [0]\\'],
  rows: [
    ['<img src=x>', 12.5],
    ['South', '9'],
    ['East', null],
    ['West', 100],
  ],
};
const CHART = { type: 'chart', x: GRID.columns[0], y: [GRID.columns[1]], ...GRID };
const PAGE = '<script>alert(1)</script>';

const figure = (name) => world.ui.page.getByRole('figure', { name });
const firstColumn = (name) => figure(name).locator('td:first-child').allInnerTexts();

test('blocks stream in before the answer ends, and show again in replay', async () => {
  const { ui, model, stack } = world;
  const held = gate();
  const steps = [{ label: 'Weigh' }, { label: 'Sell', state: 'failed', detail: 'No buyer' }];
  const files = {
    'a.block.json': { type: 'table', title: 'Yields', totalRows: 40, ...GRID },
    'b.block.json': { ...CHART, title: 'Bars', kind: 'bar' },
    'c.block.json': { type: 'steps', title: 'Plan', steps },
    '报告.html': PAGE,
  };
  model.script(writingFiles(files), { text: 'Here.', holdAfterText: held.opened });
  await ui.send('Show the harvest');
  await ui.see('4 of 40 rows', figure('Yields'));
  await ui.see('<img src=x>', figure('Bars').locator('svg'));
  expect(await figure('Bars').locator('.mark-rect path').count()).toBe(3);
  await ui.see('No buyer', figure('Plan'));
  await figure('Plan').getByRole('img', { name: 'Failed' }).waitFor();
  await ui.see('Here.');
  const text = await ui.turn.getByText('Here.').boundingBox();
  expect(text.y).toBeGreaterThan(0);
  held.open();
  await ui.answer();

  await ui.click(GRID.columns[1], figure('Yields'));
  expect(await firstColumn('Yields')).toEqual(['South', '<img src=x>', 'West', 'East']);
  await ui.click(GRID.columns[1], figure('Yields'));
  expect(await firstColumn('Yields')).toEqual(['West', '<img src=x>', 'South', 'East']);

  const label = figure('Bars').locator('svg text').first();
  const colour = () => label.evaluate((text) => globalThis.getComputedStyle(text).fill);
  expect(await colour()).toBe('rgb(103, 100, 93)');
  await ui.page.emulateMedia({ colorScheme: 'dark' });
  expect(await colour()).toBe('rgb(163, 160, 153)');

  const downloading = ui.page.waitForEvent('download');
  await ui.follow('Download 报告.html');
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe(PAGE);

  await stack.sql(`UPDATE sources SET text = NULL WHERE title = 'steps'`);
  await ui.follow('Trace');
  await ui.follow('Replay');
  await ui.see('West', figure('Bars').locator('svg'));
  await ui.see('What was shown here has been deleted');
  await ui.page.getByRole('slider').fill('1');
  await ui.miss('Yields');
});

test('every kind of chart is drawn, and one that cannot be read gives its data', async () => {
  const { ui, model } = world;
  const data = {
    type: 'chart',
    columns: ['day', 'year', 'site', 'kg'],
    y: ['kg'],
    series: 'site',
    rows: [
      ['2026-06-01', 2024, 'North', 1],
      ['2026-06-09', 2025, 'North', 3],
      ['2026-06-01', 2024, 'South', 2],
      ['2026-06-09', 2025, 'South', 5],
    ],
  };
  const files = {
    'a.block.json': { ...data, title: 'Lines', kind: 'line', x: 'day' },
    'b.block.json': { ...data, title: 'Areas', kind: 'area', x: 'year' },
    'c.block.json': { ...data, title: 'Points', kind: 'point', x: 'kg' },
    'd.block.json': { ...data, title: 'Words', kind: 'bar', x: 'day', y: ['site'] },
    'e.block.json': {
      ...data,
      title: 'Crowd',
      kind: 'line',
      x: 'year',
      rows: Array.from({ length: 21 }, (_, site) => ['', 2025, site, 1]),
    },
  };
  model.script(writingFiles(files), { text: 'Here.' });
  await ui.ask('Draw it');
  await ui.page.reload();
  for (const [title, mark, count] of [
    ['Lines', 'line', 2],
    ['Areas', 'area', 2],
    ['Points', 'symbol', 4],
  ]) {
    await ui.see('South', figure(title).locator('svg'));
    expect(await figure(title).locator(`.mark-${mark}.role-mark path`).count()).toBe(count);
  }
  await ui.see(/^2025$/, figure('Areas').locator('svg'));
  await ui.see('no numbers to draw', figure('Words'));
  await ui.see('too many', figure('Crowd'));
  expect(await firstColumn('Words')).toHaveLength(4);
});
