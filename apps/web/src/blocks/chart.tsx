import { useEffect, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { numberIn, rowsOf, type BlockOf } from './block.js';
import { DataTable } from './data-table.js';

const MOST_SERIES = 20;
const MOST_BARS = 1000;
const MOST_VALUES = 20_000;

/** Drawing holds the page up for as long as it takes, so what nobody could read is not drawn. */
function obstacleIn(chart: BlockOf<'ChartBlock'>): 'noNumbers' | 'tooMany' | undefined {
  const { columns, y, series, kind } = chart;
  const rows = rowsOf(chart);
  const plotted = y.map((name) => columns.indexOf(name));
  if (!rows.some((row) => plotted.some((at) => numberIn(row[at]) !== undefined)))
    return 'noNumbers';
  const split = series === null ? -1 : columns.indexOf(series);
  const groups = new Set(rows.map((row) => row[split])).size;
  const mostValues = kind === 'BAR' ? MOST_BARS : MOST_VALUES;
  return groups * y.length > MOST_SERIES || rows.length * y.length > mostValues
    ? 'tooMany'
    : undefined;
}

export function Chart({ chart }: { chart: BlockOf<'ChartBlock'> }) {
  const { t } = useTranslation();
  const [failed, setFailed] = useState(false);
  const label = chart.title ?? t('blocks.chartOf', { y: chart.y.join(', '), x: chart.x });
  const table = <DataTable label={label} columns={chart.columns} rows={rowsOf(chart)} />;
  const obstacle = useMemo(() => obstacleIn(chart), [chart]);

  if (failed || obstacle) {
    return (
      <>
        <Notice>{t(`blocks.${obstacle ?? 'notDrawn'}`)}</Notice>
        {table}
      </>
    );
  }
  return (
    <>
      <Drawing chart={chart} label={label} onFailed={setFailed} />
      <Disclosure summary={t('blocks.data')}>{table}</Disclosure>
    </>
  );
}

function Drawing(props: {
  chart: BlockOf<'ChartBlock'>;
  label: string;
  onFailed: (failed: true) => void;
}) {
  const { chart, onFailed } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.target.clientWidth ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const into = frame.current;
    if (!into || width === 0) return;
    let wanted = true;
    const drawn = import('./draw-chart.js')
      .then(({ drawChart }) => (wanted ? drawChart(chart, into, width) : undefined))
      .catch(() => onFailed(true));
    return () => {
      wanted = false;
      void drawn.then((view) => view?.finalize());
    };
  }, [chart, width, onFailed]);

  return (
    <div className="card p-3">
      <div ref={frame} role="img" aria-label={props.label} className="min-h-72 overflow-hidden" />
    </div>
  );
}
