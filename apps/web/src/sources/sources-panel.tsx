import { clsx } from 'clsx';
import { use, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Dialog } from '../design/dialog.js';
import { PassageLink } from '../files/passage-link.js';
import type { CitationFragment, SourceFragment } from '../generated/graphql.js';
import { siteOf } from '../web/site.js';
import { SourcesContext } from './context.js';
import { Finding } from './finding.js';

interface Props {
  chosen: number;
  /** Its verdict is shown with the chosen source, and its passage marked. */
  citation?: CitationFragment;
  onClose: () => void;
}

export function SourcesPanel({ chosen, citation, onClose }: Props) {
  const { t } = useTranslation();
  const { sources } = use(SourcesContext);
  return (
    <Dialog title={t('sources.title')} place="right" onClose={onClose}>
      {sources.length === 0 && <p className="text-muted">{t('sources.none')}</p>}
      <ol className="flex flex-col gap-2">
        {sources.map((source) => (
          <Source
            key={source.number}
            source={source}
            chosen={source.number === chosen}
            citation={source.number === chosen ? citation : undefined}
          />
        ))}
      </ol>
    </Dialog>
  );
}

function Marked({ text, passage }: { text: string; passage?: string | null }) {
  const start = passage ? text.indexOf(passage) : -1;
  if (!passage || start < 0) return text;
  return (
    <>
      {text.slice(0, start)}
      <mark className="scroll-my-24 rounded-sm bg-accent/35 text-ink">{passage}</mark>
      {text.slice(start + passage.length)}
    </>
  );
}

function Source(props: { source: SourceFragment; chosen: boolean; citation?: CitationFragment }) {
  const { source, chosen, citation } = props;
  const passage = citation?.passage;
  const { t } = useTranslation();
  const { citations, open } = use(SourcesContext);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!chosen) return;
    element.current?.scrollIntoView();
    element.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
  }, [chosen, passage]);

  const where = [
    siteOf(source.url),
    source.page != null && t('sources.page', { page: source.page }),
    source.heading,
    source.carried && t('sources.carried'),
  ];
  const others = citations.filter(
    (each) => each.sourceNumber === source.number && each !== citation,
  );
  return (
    <li
      ref={element}
      aria-current={chosen}
      className={clsx(
        'card relative flex scroll-mt-1 flex-col gap-2 p-3',
        chosen && 'border-accent',
      )}
    >
      <button
        type="button"
        aria-expanded={chosen}
        className={clsx(
          'flex items-start gap-2 rounded text-left',
          chosen ? 'sticky -top-1 -my-2 bg-raised py-2' : 'after:absolute after:inset-0',
        )}
        onClick={() => open(chosen ? undefined : source.number)}
      >
        <Badge tone="accent">{source.number}</Badge>
        <span className="min-w-0">
          <span className="block font-medium">{source.title}</span>
          <span className="block text-xs text-muted">{where.filter(Boolean).join(' · ')}</span>
        </span>
      </button>
      <blockquote className={chosen ? 'whitespace-pre-wrap' : 'line-clamp-3 text-muted'}>
        {source.text == null ? (
          <i>{t('sources.deleted')}</i>
        ) : (
          <Marked text={source.text} passage={passage} />
        )}
      </blockquote>
      {chosen && <PassageLink source={source} />}
      {chosen && source.url?.match(/^https?:/i) && (
        <a
          href={source.url}
          target="_blank"
          rel="noreferrer"
          className="truncate text-accent-ink underline"
        >
          {source.url}
        </a>
      )}
      {citation && (
        <div className="sticky -bottom-1 -mb-2 flex flex-col gap-1 border-t bg-raised py-2">
          <p className="line-clamp-2 font-medium">{citation.claim}</p>
          <Finding citation={citation} />
        </div>
      )}
      {chosen &&
        others.map((other) => (
          <div key={other.start} className="flex flex-col gap-1 border-t pt-2">
            <p>{other.claim}</p>
            <Finding citation={other} />
          </div>
        ))}
    </li>
  );
}
