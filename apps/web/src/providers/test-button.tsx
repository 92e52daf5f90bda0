import type { ParseKeys } from 'i18next';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { Spinner } from '../design/states.js';
import type { ModelTestFragment } from '../generated/graphql.js';
import { formatDuration } from '../i18n/format.js';

type Test = (field: (name: string) => string) => Promise<ModelTestFragment>;

/**
 * A button, and below it the outcome, for a wrapping row. In a form, `test` can read the fields.
 * Change its `key` when an outcome no longer holds.
 */
export function TestButton(props: { test: Test; look?: 'quiet'; answered?: ParseKeys }) {
  const { test, look, answered = 'providers.answered' } = props;
  const { t } = useTranslation();
  const [outcome, setOutcome] = useState<ModelTestFragment>();
  const testing = useAction(async (form: HTMLFormElement | null) => {
    setOutcome(undefined);
    if (form && !form.reportValidity()) return;
    const data = new FormData(form ?? undefined);
    setOutcome(await test((name) => data.get(name) as string));
  });
  return (
    <>
      <Button
        look={look}
        disabled={testing.busy}
        onClick={(event) => testing.run(event.currentTarget.form)}
      >
        {testing.busy && <Spinner />}
        {t('providers.test')}
      </Button>
      <div className="order-last w-full pt-2 empty:hidden">
        <ErrorNotice error={testing.error} />
        {outcome?.ok === false && <Notice bad>{outcome.message}</Notice>}
        {outcome?.ok && (
          <p role="status" className="flex items-center gap-2 text-good">
            <CircleCheck />
            {t(answered, { time: formatDuration(outcome.durationMs) })}
          </p>
        )}
      </div>
    </>
  );
}
