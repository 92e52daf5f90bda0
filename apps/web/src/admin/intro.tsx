import type { ReactNode } from 'react';

/** Opens a section: what it is for, and its main buttons. */
export function Intro({ about, children }: { about: string; children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <p className="min-w-64 flex-1 text-muted">{about}</p>
      <div className="flex gap-2 empty:hidden">{children}</div>
    </div>
  );
}
