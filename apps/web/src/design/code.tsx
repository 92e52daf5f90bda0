import { clsx } from 'clsx';
import type { ReactNode } from 'react';

/** Exact text, such as arguments or a tool's result. */
export function Code({ children, bad }: { children: ReactNode; bad?: boolean }) {
  return (
    <pre
      tabIndex={0}
      className={clsx(
        'max-h-72 overflow-auto rounded-lg border px-3 py-2 font-mono text-xs wrap-anywhere whitespace-pre-wrap',
        bad ? 'bg-bad-soft text-bad' : 'bg-sunken',
      )}
    >
      {children}
    </pre>
  );
}

export function Json({ value }: { value: unknown }) {
  return <Code>{JSON.stringify(value, null, 2)}</Code>;
}
