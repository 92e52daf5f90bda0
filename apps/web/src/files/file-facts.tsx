import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import { Spinner } from '../design/states.js';
import type { FileFactsFragment } from '../generated/graphql.js';
import { formatBytes, formatTime } from '../i18n/format.js';

const POLL_MS = 1000;

/** Asks a query again and again while any of its files is being read. */
export function useWhileReading(
  { startPolling, stopPolling }: { startPolling: (ms: number) => void; stopPolling: () => void },
  files: Pick<FileFactsFragment, 'status'>[] = [],
): void {
  const reading = files.some(({ status }) => status === 'PROCESSING');
  useEffect(() => {
    if (!reading) return undefined;
    startPolling(POLL_MS);
    return stopPolling;
  }, [reading, startPolling, stopPolling]);
}

export function FileFacts({ file }: { file: FileFactsFragment }) {
  const { t } = useTranslation();
  const facts = [
    file.version > 1 && t('files.version', { version: file.version }),
    file.pageCount && t('files.pages', { count: file.pageCount }),
    formatBytes(file.bytes),
    formatTime(file.createdAt),
  ];
  return <span className="block text-xs text-muted">{facts.filter(Boolean).join(' · ')}</span>;
}

/** Nothing for a file that is ready. */
export function FileStatusBadge({ file }: { file: FileFactsFragment }) {
  const { t } = useTranslation();
  if (file.status === 'READY') return null;
  if (file.status === 'FAILED') return <Badge tone="bad">{t('files.failed')}</Badge>;
  return (
    <Badge tone="accent">
      <Spinner />
      {t('files.reading', { percent: Math.round(file.progress * 100) })}
    </Badge>
  );
}
