import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { numberIn, rowsOf, type BlockOf } from './block.js';
import { DataTable } from './data-table.js';

export function Chart({ chart }: { chart: BlockOf<'ChartBlock'> }) {
  const { t } = useTranslation();
  const [failed, setFailed] = useState(false);
  const label = chart.title ?? t('blocks.chartOf', { y: chart.y.join(', '), x: chart.x });
  const table = <DataTable label={label} columns={chart.columns} rows={rowsOf(chart)} />;
  const plotted = chart.y.map((name) => chart.columns.indexOf(name));
  const empty = !rowsOf(chart).some((row) => plotted.some((at) => numberIn(row[at]) !== undefined));

  if (failed || empty) {
    return (
      <>
        <Notice>{t(empty ? 'blocks.noNumbers' : 'blocks.notDrawn')}</Notice>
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
