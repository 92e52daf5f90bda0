import { diffWordsWithSpace } from 'diff';
import { useMemo } from 'react';
import { TONES } from '../design/badge.js';
import { EntryFacts, type Shown } from './entry-view.js';

/** Past this many edits, the texts are shown as wholly different. */
const MAX_EDITS = 1000;
const intlSegmenter = new Intl.Segmenter('zh', { granularity: 'word' });

interface Side {
  label: string;
  entry: Shown;
}

function changesBetween(before: string, after: string) {
  const options = { intlSegmenter, maxEditLength: MAX_EDITS };
  return (
    diffWordsWithSpace(before, after, options) ?? [
      { value: before, added: false, removed: true },
      { value: after, added: true, removed: false },
    ]
  );
}

/** Two versions of an entry, with the words that only one of them has marked. */
export function Comparison({ before, after }: { before: Side; after: Side }) {
  const [old, now] = [before.entry.text, after.entry.text];
  const changes = useMemo(() => changesBetween(old, now), [old, now]);
  const sides = [
    { ...before, Mark: 'del', tone: TONES.bad, parts: changes.filter(({ added }) => !added) },
    { ...after, Mark: 'ins', tone: TONES.good, parts: changes.filter(({ removed }) => !removed) },
  ] as const;
  return (
    <div className="@container">
      <div className="grid gap-2 @lg:grid-cols-2">
        {sides.map(({ label, entry, Mark, tone, parts }) => (
          <figure key={Mark} className="flex min-w-0 flex-col gap-1.5 rounded-lg border p-3">
            <figcaption className="text-xs font-medium text-muted">{label}</figcaption>
            <EntryFacts entry={entry} />
            <p className="wrap-anywhere whitespace-pre-wrap">
              {parts.map(({ value, added, removed }, index) =>
                added || removed ? (
                  <Mark key={index} className={`rounded-sm no-underline ${tone}`}>
                    {value}
                  </Mark>
                ) : (
                  value
                ),
              )}
            </p>
          </figure>
        ))}
      </div>
    </div>
  );
}
