import type { ReactNode } from 'react';

/** The frame of the pages that stand outside a workspace. */
export function Entrance(props: { title: string; about?: ReactNode; children?: ReactNode }) {
  return (
    <main className="mx-auto w-full max-w-sm px-5 pt-[16vh] pb-10 [&_form>button]:self-stretch">
      <title>{props.title}</title>
      <img src="/logo.svg" alt="" className="mb-5 size-10" />
      <h1 className="mb-2 text-xl font-semibold tracking-tight">{props.title}</h1>
      <div className="mb-6 text-muted">{props.about}</div>
      {props.children}
    </main>
  );
}
