import { useQuery } from '@apollo/client/react';
import { Fragment, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { Button } from '../design/button.js';
import { Awaiting } from '../design/states.js';
import { FileTextDocument, type FileTextQuery } from '../generated/graphql.js';

const PART_CHARS = 20_000;
/** How far a part grows to hold all of a marked passage. */
const MAX_CHARS = 100_000;

type Passage = FileTextQuery['file']['passages'][number];
type Stretch = [from: number, to: number];

function wholeNumber(given: string | null): number | undefined {
  return given && /^\d{1,9}$/.test(given) ? Number(given) : undefined;
}

/** A file's text, a part at a time. The URL says which part, and what to mark. */
export function DocumentView({ id, charCount }: { id: string; charCount: number }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const at = wholeNumber(search.get('at')) ?? 0;
  const marked: Stretch = [at, at + (wholeNumber(search.get('length')) ?? 0)];
  const parts = Math.ceil(charCount / PART_CHARS);
  const markedPart = Math.floor(at / PART_CHARS) + 1;
  const part = Math.min(wholeNumber(search.get('part')) || markedPart, parts);
  const from = (part - 1) * PART_CHARS;
  const length = Math.min(
    Math.max(PART_CHARS, part === markedPart ? marked[1] - from : 0),
    MAX_CHARS,
  );

  const query = useQuery(FileTextDocument, {
    variables: { id, from, length },
    fetchPolicy: 'no-cache',
  });
  const passages = query.data?.file.passages;
  const article = useRef<HTMLElement>(null);
  const turned = search.has('part');
  useEffect(() => {
    if (turned) article.current?.scrollIntoView();
    else article.current?.querySelector('mark')?.scrollIntoView();
  }, [passages, turned, at]);

  const turnTo = (next: number) => setSearch({ ...Object.fromEntries(search), part: String(next) });
  if (!passages) return <Awaiting query={query} />;
  return (
    <>
      <article
        ref={article}
        aria-label={t('files.text')}
        className="border-t pt-4 text-base whitespace-pre-wrap"
      >
        {passages.map((passage, index) => (
          <Fragment key={passage.start}>
            <Place passage={passage} before={passages[index - 1]} />
            <Marked passage={passage} marked={marked} />
          </Fragment>
        ))}
      </article>
      {parts > 1 && (
        <div className="sticky bottom-0 -mb-6 flex items-center justify-between border-t bg-page py-2 sm:-mb-8">
          <Button disabled={part === 1} onClick={() => turnTo(part - 1)}>
            {t('files.earlier')}
          </Button>
          <span className="text-muted tabular-nums">{t('files.part', { part, parts })}</span>
          <Button disabled={part === parts} onClick={() => turnTo(part + 1)}>
            {t('files.later')}
          </Button>
        </div>
      )}
    </>
  );
}

/** Names the page and heading where a part or a page begins. */
function Place({ passage, before }: { passage: Passage; before?: Passage }) {
  const { t } = useTranslation();
  const { page, heading, text } = passage;
  const place = [
    page != null && t('sources.page', { page }),
    heading && !text.includes(heading) && heading,
  ].filter(Boolean);
  if (place.length === 0 || (before && before.page === page)) return null;
  return <p className="mt-4 mb-2 text-xs font-medium text-muted first:mt-0">{place.join(' · ')}</p>;
}

function Marked({ passage: { start, text }, marked }: { passage: Passage; marked: Stretch }) {
  const within = (offset: number) => Math.min(Math.max(offset - (start ?? 0), 0), text.length);
  const [from, to] = [within(marked[0]), within(marked[1])];
  if (from === to) return text;
  return (
    <>
      {text.slice(0, from)}
      <mark className="scroll-mt-32 bg-accent/30 text-ink">{text.slice(from, to)}</mark>
      {text.slice(to)}
    </>
  );
}
