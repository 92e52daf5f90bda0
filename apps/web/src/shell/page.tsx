import { useReactiveVar } from '@apollo/client/react';
import { Menu } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { interrupted } from '../api/follow.js';
import { Badge } from '../design/badge.js';
import { IconButton } from '../design/button.js';
import { Dialog } from '../design/dialog.js';
import { Spinner } from '../design/states.js';
import { Sidebar } from './sidebar.js';

interface Heading {
  title: string;
  actions?: ReactNode;
}

export function PageHeader({ title, actions }: Heading) {
  const { t } = useTranslation();
  const [drawerOpen, setDrawerOpen] = useState(false);
  const reconnecting = useReactiveVar(interrupted) > 0;
  return (
    <header className="flex h-13 shrink-0 items-center gap-2 border-b px-2 md:px-5">
      <title>{`${title} · Waggle`}</title>
      <IconButton
        icon={Menu}
        label={t('shell.menu')}
        className="md:hidden"
        onClick={() => setDrawerOpen(true)}
      />
      <h1 className="flex-1 truncate font-medium">{title}</h1>
      <div role="status" className="flex">
        {reconnecting && (
          <Badge tone="accent">
            <Spinner />
            {t('shell.reconnecting')}
          </Badge>
        )}
      </div>
      {actions}
      {drawerOpen && (
        <Dialog title="Waggle" place="left" onClose={() => setDrawerOpen(false)}>
          <Sidebar onNavigate={() => setDrawerOpen(false)} />
        </Dialog>
      )}
    </header>
  );
}

export function Page({ children, ...heading }: Heading & { children: ReactNode }) {
  return (
    <>
      <PageHeader {...heading} />
      <div className="relative flex-1 overflow-y-auto">
        <div className="column flex min-h-full flex-col gap-4 py-6 sm:py-8">{children}</div>
      </div>
    </>
  );
}
