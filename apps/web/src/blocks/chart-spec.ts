import type { TopLevelSpec } from 'vega-lite';
import { isBlank, isNumeric, numberIn, rowsOf, type BlockOf, type Cell } from './block.js';

type Chart = BlockOf<'ChartBlock'>;

/** Each stands out from both the light and the dark page. */
const COLOURS = ['#dd9a0c', '#3f87d9', '#35a06b', '#dc5f55', '#9470d6', '#2aa5b3', '#d0669f'];
const ISO_DATE = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?)?$/;
const MOST_DOTS = 60;

/** The page's own variables, so that a drawn chart follows a change of theme. */
const TEXT = { labelColor: 'var(--color-muted)', titleColor: 'var(--color-muted)' };
const LINE = 'var(--color-line)';

/** A time without a zone is drawn as it is written, wherever the reader is. */
function timeIn(cell: Cell | undefined): number {
  if (typeof cell !== 'string' || !ISO_DATE.test(cell)) return NaN;
  return Date.parse(cell.replace(' ', 'T').replace(/T[\d:.]+$/, '$&Z'));
}

function horizontalOf(chart: Chart) {
  const column = chart.columns.indexOf(chart.x);
  const cells = rowsOf(chart)
    .map((row) => row[column])
    .filter((cell) => !isBlank(cell));
  if (chart.kind !== 'BAR' && isNumeric(rowsOf(chart), column)) {
    // Years are the usual whole numbers here, and take no thousands separator.
    const whole = cells.every((cell) => Number.isInteger(numberIn(cell)));
    const axis = whole ? { format: 'd', tickMinStep: 1 } : {};
    const channel = { type: 'quantitative', scale: { zero: false, nice: !whole }, axis } as const;
    return { column, read: numberIn, channel };
  }
  if (chart.kind !== 'BAR' && cells.every((cell) => !Number.isNaN(timeIn(cell)))) {
    const channel = { type: 'temporal', scale: { type: 'utc' } } as const;
    return { column, read: timeIn, channel };
  }
  const labels = [...new Set(cells.map(String))];
  const crowded = labels.join('').length > 36;
  const axis = { labelAngle: crowded ? -40 : 0, labelLimit: 120, labelOverlap: labels.length > 20 };
  const read = (cell: Cell | undefined) => String(cell ?? '');
  return { column, read, channel: { type: 'nominal', sort: null, axis } as const };
}

/** One for each row and column of `y`. Their fields are ours: Vega reads a field's name as a path. */
function pointsOf(chart: Chart, horizontal: ReturnType<typeof horizontalOf>) {
  const { columns, y, series } = chart;
  const split = series === null ? -1 : columns.indexOf(series);
  return y.flatMap((name) => {
    const column = columns.indexOf(name);
    return rowsOf(chart).map((row) => {
      const group = String(row[split] ?? '');
      const label = split < 0 ? name : y.length > 1 ? `${group} · ${name}` : group;
      return {
        x: horizontal.read(row[horizontal.column]),
        y: numberIn(row[column]) ?? null,
        series: label,
        tip: `${row[horizontal.column] ?? ''} · ${label}: ${row[column] ?? ''}`,
      };
    });
  });
}

/** The block's text reaches Vega only as data and as titles, never in an expression. */
export function chartSpec(chart: Chart, width: number): TopLevelSpec {
  const horizontal = horizontalOf(chart);
  const values = pointsOf(chart, horizontal);
  const seriesCount = new Set(values.map(({ series }) => series)).size;
  const marks = {
    BAR: { type: 'bar' },
    LINE: { type: 'line', point: rowsOf(chart).length <= MOST_DOTS },
    AREA: { type: 'area', line: true, opacity: 0.35 },
    POINT: { type: 'point', filled: true, size: 50 },
  } as const;
  const series = { field: 'series', type: 'nominal', sort: null } as const;

  return {
    width,
    height: 240,
    autosize: { type: 'fit-x', contains: 'padding' },
    background: 'transparent',
    data: { values },
    mark: marks[chart.kind],
    encoding: {
      x: { field: 'x', title: chart.x, ...horizontal.channel },
      y: {
        field: 'y',
        type: 'quantitative',
        title: chart.y.length === 1 ? chart.y[0] : null,
        // Bars of one label and series add up, where they would hide each other.
        stack: chart.kind === 'BAR' ? 'zero' : null,
      },
      color: {
        ...series,
        scale: seriesCount > COLOURS.length ? { scheme: 'tableau20' } : { range: COLOURS },
        legend: seriesCount > 1 ? { title: null, orient: 'bottom', columns: 3 } : null,
      },
      ...(chart.kind === 'BAR' && seriesCount > 1 && { xOffset: series }),
      tooltip: { field: 'tip' },
    },
    config: {
      aria: false,
      font: 'Inter Variable, sans-serif',
      view: { stroke: null },
      axis: { ...TEXT, domainColor: LINE, gridColor: LINE, tickColor: LINE, labelFontSize: 11 },
      axisX: { grid: false },
      legend: { ...TEXT, labelFontSize: 11, labelLimit: width / 3 - 30 },
    },
  };
}
