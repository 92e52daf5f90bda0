import { Lock } from 'lucide-react';
import { Suspense, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, NavLink, useParams } from 'react-router';
import { Empty, Loading } from '../design/states.js';
import { PageHeader } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { INSTANCE_SECTIONS, WORKSPACE_SECTIONS, type AdminSection } from './sections.js';

export default function AdminPage({ of }: { of: 'workspace' | 'instance' }) {
  const { t } = useTranslation();
  const { viewer, workspace, paths } = useSession();
  if (of === 'instance') {
    const sections = viewer.instanceAdmin ? INSTANCE_SECTIONS : [];
    return <Area name={t('admin.instance')} base={paths.instance} sections={sections} />;
  }
  const sections = WORKSPACE_SECTIONS.filter(({ roles }) => roles.includes(workspace.role));
  const name = t(workspace.role === 'ADMIN' ? 'admin.workspace' : 'admin.team');
  return <Area name={name} base={paths.admin} sections={sections} />;
}

function Area({ name, base, sections }: { name: string; base: string; sections: AdminSection[] }) {
  const { t } = useTranslation();
  const wanted = useParams().section;
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, []);

  if (!wanted && sections[0]) return <Navigate to={`${base}/${sections[0].path}`} replace />;
  const current = sections.find(({ path }) => path === wanted);
  return (
    <>
      <PageHeader title={current ? `${name} · ${t(current.title)}` : name} />
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <nav
          ref={list}
          aria-label={name}
          className="flex shrink-0 gap-0.5 overflow-auto p-2 empty:hidden max-lg:border-b lg:w-48 lg:flex-col lg:border-r"
        >
          {sections.map(({ path, title, icon: Icon }) => (
            <NavLink key={path} to={`${base}/${path}`} className="nav-item">
              <Icon /> {t(title)}
            </NavLink>
          ))}
        </nav>
        <div className="relative min-w-0 flex-1 overflow-y-auto">
          <div className="column flex max-w-5xl! flex-col gap-4 py-6 sm:py-8">
            <Suspense fallback={<Loading />}>
              {current ? (
                <current.View />
              ) : (
                <Empty icon={Lock} title={t('admin.closedTitle')}>
                  {t('admin.closedAbout')}
                </Empty>
              )}
            </Suspense>
          </div>
        </div>
      </div>
    </>
  );
}
