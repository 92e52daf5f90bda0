import { clsx } from 'clsx';
import { useId, type ComponentProps } from 'react';
import { CONTROL } from './form.js';

/** A choice in a form, laid out like a `Field`. Its children are the options. */
export function SelectField({
  label,
  hint,
  ...select
}: ComponentProps<'select'> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <select
        id={id}
        aria-describedby={hint && `${id}-hint`}
        className={clsx(CONTROL, 'w-full truncate')}
        {...select}
      />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
