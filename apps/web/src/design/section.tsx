import type { ReactNode } from 'react';

export function Section(props: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="mb-6">
      <h2 className="text-base font-semibold">{props.title}</h2>
      <p className="mb-4 text-muted">{props.about}</p>
      {props.children}
    </section>
  );
}
