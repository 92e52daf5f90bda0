import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Navigate, Outlet, Route, Routes } from 'react-router';
import { Awaiting } from '../design/states.js';
import { Tabs } from '../design/tabs.js';
import { CapabilitiesDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { JobEditor } from './job-editor.js';
import { JobList, PackList } from './lists.js';
import { PackEditor } from './pack-editor.js';
import { SecondPersonChoice } from './second-person.js';

const VIEWS = ['jobs', 'packs', 'approvals'] as const;

export default function CapabilitiesSection() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  // A form saves a whole job or pack, so it must not start from an old one.
  const variables = { workspaceId: workspace.id };
  const query = useQuery(CapabilitiesDocument, { variables, fetchPolicy: 'no-cache' });
  const rulebook = query.data?.capabilities;
  if (!rulebook) return <Awaiting query={query} />;

  const tabs = VIEWS.map((view) => ({
    to: paths.capabilities(view),
    label: t(`capabilities.${view}.title`),
  }));
  const underTabs = (
    <>
      <Tabs label={t('capabilities.title')} tabs={tabs} />
      <Outlet />
    </>
  );
  return (
    <Routes>
      <Route element={underTabs}>
        <Route path="jobs" element={<JobList rulebook={rulebook} />} />
        <Route path="packs" element={<PackList rulebook={rulebook} />} />
        <Route path="approvals" element={<SecondPersonChoice rule={rulebook.secondPerson} />} />
      </Route>
      <Route path="jobs/:name" element={<JobEditor rulebook={rulebook} />} />
      <Route path="packs/:name" element={<PackEditor rulebook={rulebook} />} />
      <Route path="*" element={<Navigate to={paths.capabilities('jobs')} replace />} />
    </Routes>
  );
}
