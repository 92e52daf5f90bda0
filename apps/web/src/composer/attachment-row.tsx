import { useReactiveVar } from '@apollo/client/react';
import { CircleAlert, FileText, RotateCw, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../design/button.js';
import { Spinner } from '../design/states.js';
import { AmbiguityLink } from '../tables/ambiguity-link.js';
import type { Attachment } from './attachment.js';

export function AttachmentRow(props: { attachment: Attachment; onRemove: () => void }) {
  const { t } = useTranslation();
  const { attachment } = props;
  const { fileId, status, progress, error, scannedPages } = useReactiveVar(attachment.state);
  const { name } = attachment.file;
  const failed = status === 'FAILED';
  const note =
    status === 'READY' && scannedPages?.length
      ? t('composer.scanned', { pages: scannedPages.join(', ') })
      : t(`composer.file.${status}`, { percent: Math.round(progress * 100) });
  return (
    <li
      className={`flex max-w-full items-center gap-2 rounded-lg py-1 pr-1 pl-2.5 ${failed ? 'bg-bad-soft text-bad' : 'bg-tint text-muted'}`}
    >
      {failed ? <CircleAlert /> : status === 'READY' ? <FileText /> : <Spinner />}
      <div className="min-w-0 text-xs">
        <p className="truncate font-medium text-ink">{name}</p>
        <p role={failed ? 'alert' : undefined} className="tabular-nums">
          {error ?? note}
        </p>
        {fileId && status === 'READY' && <AmbiguityLink fileId={fileId} />}
      </div>
      {failed && (
        <IconButton
          icon={RotateCw}
          label={t('common.tryAgain')}
          onClick={() => attachment.retry()}
        />
      )}
      <IconButton icon={X} label={t('composer.remove', { name })} onClick={props.onRemove} />
    </li>
  );
}
