import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { SourcesContext } from '../sources/context.js';

/** Paper has no side panel, so the cited sources follow the answer. */
export function PrintedSources() {
  const { t } = useTranslation();
  const { sources, citations } = use(SourcesContext);
  const numbers = new Set(citations.map(({ sourceNumber }) => sourceNumber));
  const cited = sources.filter(({ number }) => numbers.has(number));
  if (cited.length === 0) return null;
  return (
    <div className="hidden print:block">
      <h3 className="mb-1 text-base font-semibold">{t('sources.title')}</h3>
      {cited.map(({ number, title, page, heading, url }) => (
        <p key={number} className="wrap-anywhere">
          [{number}]{' '}
          {[title, page != null && t('sources.page', { page }), heading, url]
            .filter(Boolean)
            .join(', ')}
        </p>
      ))}
    </div>
  );
}
