import { clsx } from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';
import { useAction } from '../api/use-action.js';
import { Button } from './button.js';
import { ErrorNotice } from './notice.js';

export const CONTROL = 'min-h-9 rounded-lg border bg-raised px-3 py-1 max-sm:text-base';

export function Field({
  label,
  hint,
  ...input
}: ComponentProps<'input'> & { label: string; hint?: string }) {
  const id = useId();
  return (
    <div className="flex flex-col gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <input id={id} aria-describedby={hint && `${id}-hint`} className={CONTROL} {...input} />
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Select<Value extends string>(props: {
  label: string;
  value: Value;
  options: { value: Value; label: string }[];
  onChange: (value: Value) => void;
}) {
  return (
    <select
      aria-label={props.label}
      className={clsx(CONTROL, 'min-w-36')}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value as Value)}
    >
      {props.options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({ label, ...input }: ComponentProps<'input'> & { label: string }) {
  return (
    <label className="flex items-center gap-2 text-muted">
      <input type="checkbox" className="size-4 shrink-0" {...input} />
      {label}
    </label>
  );
}

/** Shows a failed submission's error and keeps what was typed; a good one clears the fields. */
export function Form(props: {
  submitLabel: string;
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  children: ReactNode;
}) {
  const submit = useAction(async (form: HTMLFormElement) => {
    const data = new FormData(form);
    await props.onSubmit((name) => data.get(name) as string);
    form.reset();
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit.run(event.currentTarget);
      }}
    >
      {props.children}
      <ErrorNotice error={submit.error} />
      <Button type="submit" look="primary" className="h-9 self-start" disabled={submit.busy}>
        {props.submitLabel}
      </Button>
    </form>
  );
}
