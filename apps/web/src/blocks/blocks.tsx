import { Circle, CircleCheck, CircleX, Download, FileDown } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '../design/notice.js';
import type { BlockFragment } from '../generated/graphql.js';
import { formatBytes } from '../i18n/format.js';
import { rowsOf, type BlockOf } from './block.js';
import { Chart } from './chart.js';
import { DataTable } from './data-table.js';

const STEP_LOOKS = {
  PENDING: { Icon: Circle, colour: 'text-muted' },
  DONE: { Icon: CircleCheck, colour: 'text-good' },
  FAILED: { Icon: CircleX, colour: 'text-bad' },
};

/** What the tools of a run have shown, in order. */
export const Blocks = memo(function Blocks({ blocks }: { blocks: BlockFragment[] }) {
  return blocks.map((block, index) => (
    <figure key={index} className="flex min-w-0 flex-col gap-2">
      {'title' in block && block.title && (
        <figcaption className="font-medium">{block.title}</figcaption>
      )}
      <Content block={block} />
    </figure>
  ));
});

function Content({ block }: { block: BlockFragment }) {
  const { t } = useTranslation();
  switch (block.__typename) {
    case 'TableBlock':
      return <DataTable {...block} label={block.title ?? t('blocks.table')} rows={rowsOf(block)} />;
    case 'ChartBlock':
      return <Chart chart={block} />;
    case 'StepsBlock':
      return <StepList {...block} />;
    case 'FileBlock':
      return <FileLink {...block} />;
    case 'DeletedBlock':
      return <Notice>{t('blocks.deleted')}</Notice>;
  }
}

function StepList({ steps }: BlockOf<'StepsBlock'>) {
  const { t } = useTranslation();
  return (
    <ol className="card flex flex-col gap-2 px-4 py-3">
      {steps.map(({ label, state, detail }, index) => {
        const { Icon, colour } = STEP_LOOKS[state];
        return (
          <li key={index} className="flex items-start gap-2.5">
            <Icon
              role="img"
              aria-label={t(`blocks.state.${state}`)}
              className={`mt-0.75 ${colour}`}
            />
            <div className="min-w-0">
              <p>{label}</p>
              {detail && <p className="text-xs whitespace-pre-wrap text-muted">{detail}</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

function FileLink({ artifactId, name, bytes }: BlockOf<'FileBlock'>) {
  const { t } = useTranslation();
  return (
    <a
      href={`/api/artifacts/${artifactId}`}
      download
      aria-label={t('blocks.download', { name })}
      className="card flex items-center gap-3 px-4 py-2.5 hover:bg-tint sm:max-w-sm"
    >
      <FileDown className="size-5 text-accent-ink" />
      <span className="min-w-0 flex-1">
        <span className="block font-medium wrap-anywhere">{name}</span>
        <span className="block text-xs text-muted">{formatBytes(bytes)}</span>
      </span>
      <Download className="text-muted" />
    </a>
  );
}
