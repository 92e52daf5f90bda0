import { useQuery } from '@apollo/client/react';
import { Suspense, useEffect, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, Outlet, useLocation, useParams } from 'react-router';
import { NoWorkspace } from '../account/no-workspace.js';
import { codeOf } from '../api/errors.js';
import { Awaiting, Loading } from '../design/states.js';
import { SessionDocument, type SessionQuery } from '../generated/graphql.js';
import { workspacePaths } from '../paths.js';
import { NotFoundPage } from './not-found-page.js';
import { SessionContext, type Session } from './session.js';
import { Sidebar } from './sidebar.js';

const LAST_WORKSPACE = 'waggle.workspace';

/** Finds out who is here and in which workspace. `/` leads to the one used last. */
export function Shell() {
  const { workspaceId } = useParams();
  const query = useQuery(SessionDocument);

  if (codeOf(query.error) === 'UNAUTHENTICATED') return <Loading />;
  if (!query.data) {
    return (
      <main className="column pt-[16vh]">
        <Awaiting query={query} />
      </main>
    );
  }
  const { workspaces } = query.data.viewer;
  const wanted = workspaceId ?? localStorage.getItem(LAST_WORKSPACE);
  const workspace = workspaces.find(({ id }) => id === wanted);
  if (workspaceId) {
    return workspace ? <Frame data={query.data} workspace={workspace} /> : <NotFoundPage />;
  }
  const start = workspace ?? workspaces[0];
  if (start) return <Navigate to={workspacePaths(start.id).home} replace />;
  return <NoWorkspace {...query.data.viewer} />;
}

function Frame({ data, workspace }: { data: SessionQuery; workspace: Session['workspace'] }) {
  const { t } = useTranslation();
  const { pathname } = useLocation();
  const session = useMemo(
    () => ({ ...data, workspace, paths: workspacePaths(workspace.id) }),
    [data, workspace],
  );
  useEffect(() => localStorage.setItem(LAST_WORKSPACE, workspace.id), [workspace.id]);

  return (
    <SessionContext value={session}>
      <div className="fixed inset-0 flex">
        <a href="#main" className="card absolute -top-20 left-2 z-30 px-3 py-2 focus:top-2">
          {t('shell.skip')}
        </a>
        <div className="w-64 shrink-0 border-r bg-sunken pt-2 max-md:hidden">
          <Sidebar />
        </div>
        <main
          id="main"
          className="flex min-w-0 flex-1 flex-col xl:[body:has([data-place=right])_&]:mr-96"
        >
          <Suspense fallback={<Loading />}>
            <Outlet key={pathname} />
          </Suspense>
        </main>
      </div>
    </SessionContext>
  );
}
