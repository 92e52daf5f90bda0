import { clsx } from 'clsx';
import { useId, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { CONTROL } from './form.js';

interface Props extends ComponentProps<'textarea'> {
  label: string;
  hint: string;
  value: string;
  /** Shows a counter. Text past the limit is kept and marked, never cut. */
  limit?: number;
}

/** Several lines of text, laid out like a `Field`. */
export function TextField({ label, hint, limit, ...textarea }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const length = [...textarea.value.trim()].length;
  const over = limit !== undefined && length > limit;
  return (
    <div className="flex flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <textarea
        id={id}
        ref={(box) => box?.setCustomValidity(over ? t('edits.tooLong', { limit }) : '')}
        aria-describedby={`${id}-hint`}
        aria-invalid={over}
        className={clsx(
          CONTROL,
          'field-sizing-content max-h-[50vh] min-h-20! w-full py-2',
          over && 'border-bad',
        )}
        {...textarea}
      />
      <p id={`${id}-hint`} className="flex justify-between gap-4 text-xs text-muted">
        {hint}
        {limit !== undefined && (
          <span className={clsx('shrink-0 tabular-nums', over && 'font-medium text-bad')}>
            {t('edits.counter', { length, limit })}
          </span>
        )}
      </p>
    </div>
  );
}
