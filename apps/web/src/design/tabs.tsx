import { NavLink } from 'react-router';

/** Views of one thing, each with a URL of its own. */
export function Tabs({ label, tabs }: { label: string; tabs: { to: string; label: string }[] }) {
  return (
    <nav aria-label={label} className="mb-2 flex flex-wrap gap-x-5 gap-y-2 border-b">
      {tabs.map((tab) => (
        <NavLink
          key={tab.to}
          to={tab.to}
          end
          className="-mb-px border-b-2 border-transparent pb-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {tab.label}
        </NavLink>
      ))}
    </nav>
  );
}
