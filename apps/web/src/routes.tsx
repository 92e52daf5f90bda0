import { lazy } from 'react';
import { Route, Routes } from 'react-router';
import { SetupPage } from './account/setup-page.js';
import { SignInPage } from './account/sign-in-page.js';
import { HomePage } from './home/home-page.js';
import { LONE_SETTINGS, paths } from './paths.js';
import { NotFoundPage } from './shell/not-found-page.js';
import { Shell } from './shell/shell.js';

const AdminPage = lazy(() => import('./admin/admin-page.js'));
const AgentPage = lazy(() => import('./swarm/agent-page.js'));
const ApprovalsPage = lazy(() => import('./approvals/approvals-page.js'));
const ConversationPage = lazy(() => import('./conversation/conversation-page.js'));
const FilePage = lazy(() => import('./files/file-page.js'));
const JoinPage = lazy(() => import('./account/join-page.js'));
const LoneSettingsPage = lazy(() => import('./settings/lone-settings-page.js'));
const LibraryPage = lazy(() => import('./library/library-page.js'));
const MemoryPage = lazy(() => import('./memory/memory-page.js'));
const MemoryEntryPage = lazy(() => import('./memory/entry-page.js'));
const RegisterPage = lazy(() => import('./account/register-page.js'));
const ReplayPage = lazy(() => import('./trace/replay-page.js'));
const ResetPage = lazy(() => import('./account/reset-page.js'));
const RunsPage = lazy(() => import('./trace/runs-page.js'));
const SearchPage = lazy(() => import('./search/search-page.js'));
const SettingsPage = lazy(() => import('./settings/settings-page.js'));
const TracePage = lazy(() => import('./trace/trace-page.js'));

export function AppRoutes() {
  return (
    <Routes>
      <Route path={paths.setup} element={<SetupPage />} />
      <Route path={paths.signIn} element={<SignInPage />} />
      <Route path={paths.join} element={<JoinPage />} />
      <Route path={paths.register} element={<RegisterPage />} />
      <Route path={paths.reset} element={<ResetPage />} />
      <Route path={LONE_SETTINGS} element={<LoneSettingsPage />} />
      <Route path="/" element={<Shell />} />
      <Route path="/w/:workspaceId" element={<Shell />}>
        <Route index element={<HomePage />} />
        <Route path="c/:conversationId" element={<ConversationPage />} />
        <Route path="c/:conversationId/agents/*" element={<AgentPage />} />
        <Route path="approvals" element={<ApprovalsPage />} />
        <Route path="files/:fileId" element={<FilePage />} />
        <Route path="library" element={<LibraryPage />} />
        <Route path="library/mine" element={<LibraryPage mine />} />
        <Route path="search" element={<SearchPage />} />
        <Route path="runs" element={<RunsPage />} />
        <Route path="runs/:runId" element={<TracePage />} />
        <Route path="runs/:runId/replay" element={<ReplayPage />} />
        <Route path="memory" element={<MemoryPage />} />
        <Route path="memory/:entryId" element={<MemoryEntryPage />} />
        <Route path="admin/:section?/*" element={<AdminPage of="workspace" />} />
        <Route path="instance/:section?/*" element={<AdminPage of="instance" />} />
        <Route path="settings" element={<SettingsPage />} />
      </Route>
      <Route path="*" element={<NotFoundPage />} />
    </Routes>
  );
}
