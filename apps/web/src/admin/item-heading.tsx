import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** Opens the page of one item of a section: the way back, its name, and its buttons. */
export function ItemHeading(props: {
  back: { to: string; label: string };
  title: string;
  badges?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex flex-col items-start gap-2">
      <Link to={props.back.to} className="flex items-center gap-1 text-muted hover:text-ink">
        <ArrowLeft /> {props.back.label}
      </Link>
      <div className="flex w-full flex-wrap items-center gap-2">
        <h2 className="min-w-0 text-lg font-semibold tracking-tight">{props.title}</h2>
        {props.badges}
        <div className="ml-auto flex gap-2 empty:hidden">{props.children}</div>
      </div>
    </div>
  );
}
