import { Tooltip } from 'radix-ui';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { CitationFragment, SourceFragment } from '../generated/graphql.js';
import { Finding } from './finding.js';

interface Props {
  citation: CitationFragment;
  source?: SourceFragment;
  /** The chip. */
  children: ReactElement;
}

/** Shows on hover and focus. A click opens it too where there is no source to open instead. */
export function CitationCard({ citation, source, children }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root open={open} onOpenChange={setOpen}>
        <Tooltip.Trigger
          asChild
          onClick={(event) => {
            event.preventDefault();
            setOpen(!source);
          }}
        >
          {children}
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            sideOffset={6}
            collisionPadding={12}
            className="card z-50 flex w-max max-w-[min(24rem,calc(100vw-1.5rem))] flex-col gap-2 p-3 text-sm shadow-lg"
          >
            <Finding citation={citation} />
            {source && (
              <div className="flex flex-col gap-1 border-t pt-2">
                <p className="truncate text-xs text-muted">
                  {t(citation.verdict === 'SUPPORTED' ? 'sources.evidence' : 'sources.closest')} ·{' '}
                  {source.title}
                </p>
                <blockquote className="line-clamp-8 wrap-anywhere">
                  {citation.passage ?? <i>{t('sources.deleted')}</i>}
                </blockquote>
              </div>
            )}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
