import { useTranslation } from 'react-i18next';
import { Diff, linesOf } from '../design/diff.js';

/** The count shows if there is more to scroll. */
export function Preview({ text }: { text: string }) {
  const { t } = useTranslation();
  return (
    <figure className="[&>pre]:max-h-60">
      <figcaption className="mb-1 text-xs text-muted">
        {t('approvals.preview', { count: linesOf(text).length })}
      </figcaption>
      <Diff text={text} />
    </figure>
  );
}
