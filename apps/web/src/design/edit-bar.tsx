import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ConfirmButton } from './confirm-button.js';
import { ErrorNotice } from './notice.js';

/** The buttons of a long form, which stay in sight. Put it beside its form, not inside. */
export function EditBar(props: {
  edits: { dirty: boolean; discard: () => void };
  error: unknown;
  /** Said while there are no edits. */
  status?: string;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  const { edits } = props;
  return (
    <div className="sticky bottom-0 flex flex-col gap-2 border-t bg-page py-3">
      <ErrorNotice error={props.error} />
      <div className="flex flex-wrap items-center gap-2">
        {props.children}
        {edits.dirty && (
          <ConfirmButton
            label={t('edits.discard')}
            about={t('edits.discardAbout')}
            onConfirm={() => Promise.resolve(edits.discard())}
          />
        )}
        <p role="status" className="text-xs text-muted sm:ml-auto">
          {edits.dirty ? t('edits.kept') : props.status}
        </p>
      </div>
    </div>
  );
}
