import { clsx } from 'clsx';
import { CornerDownRight, FileText } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../design/button.js';
import type { TurnFragment } from '../generated/graphql.js';

const HEADING_CHARS = 160;
const FOLDED_CHARS = 600;

export const Question = memo(function Question({
  message,
  attachments,
}: Pick<TurnFragment, 'message' | 'attachments'>) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  if (message == null) {
    return (
      <h2 className="flex items-center gap-1.5 font-medium text-muted">
        <CornerDownRight /> {t('turn.continued')}
      </h2>
    );
  }
  const folded = !whole && message.length > FOLDED_CHARS;
  return (
    <div className="flex flex-col items-start gap-2">
      <h2
        className={clsx(
          'max-w-full whitespace-pre-wrap',
          message.length > HEADING_CHARS
            ? 'text-base font-medium'
            : 'text-lg font-semibold tracking-tight',
        )}
      >
        {folded ? `${message.slice(0, FOLDED_CHARS)}…` : message}
      </h2>
      {folded && <Button onClick={() => setWhole(true)}>{t('turn.showAll')}</Button>}
      {attachments.length > 0 && (
        <ul className="flex max-w-full flex-wrap gap-1.5">
          {attachments.map(({ id, name }) => (
            <li
              key={id}
              className="flex min-w-0 items-center gap-1.5 rounded-lg bg-tint px-2 py-1 text-xs"
            >
              <FileText className="size-3.5 text-muted" />
              <span className="truncate">{name}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
});
