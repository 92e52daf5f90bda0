import { useQuery } from '@apollo/client/react';
import { ArrowUpRight } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { Composer } from '../composer/composer.js';
import { draftAt } from '../composer/draft.js';
import { Badge } from '../design/badge.js';
import { ExampleTasksDocument } from '../generated/graphql.js';
import { ViewerHome } from '../sharing/viewer-home.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { ModelNotice } from './model-notice.js';

export function HomePage() {
  return useSession().workspace.role === 'VIEWER' ? <ViewerHome /> : <NewConversation />;
}

function NewConversation() {
  const { t, i18n } = useTranslation();
  const { workspace, paths } = useSession();
  const navigate = useNavigate();
  const variables = { workspaceId: workspace.id, language: i18n.language };
  const examples = useQuery(ExampleTasksDocument, { variables }).data?.exampleTasks ?? [];

  // The page for the answer arrives while the question is being written.
  useEffect(() => void import('../conversation/conversation-page.js'), []);

  return (
    <Page title={t('home.title')}>
      <div className="flex flex-col gap-5 pt-[4vh] sm:pt-[14vh]">
        <h2 className="text-center text-xl font-semibold tracking-tight">{t('home.greeting')}</h2>
        <Composer onSent={(run) => void navigate(paths.conversation(run.conversationId))} />
        {examples.length > 0 && (
          <ul aria-label={t('home.examples')} className="grid gap-2 sm:grid-cols-2">
            {examples.map(({ text, mode, swarm }) => (
              <li key={text}>
                <button
                  type="button"
                  className="flex size-full items-start justify-between gap-3 rounded-xl border px-3.5 py-2.5 text-left text-muted hover:bg-tint hover:text-ink"
                  onClick={() => {
                    const draft = draftAt(workspace.id);
                    draft.text(text);
                    draft.choose({ mode: mode ?? undefined, swarm: swarm ?? undefined });
                    document.querySelector('textarea')?.focus();
                  }}
                >
                  <span className="min-w-0">
                    {mode && <Badge>{t('research.modes.RESEARCH')}</Badge>}
                    {swarm && <Badge>{t(`swarm.modes.${swarm}`)}</Badge>} {text}
                  </span>
                  <ArrowUpRight className="mt-0.75" />
                </button>
              </li>
            ))}
          </ul>
        )}
        <ModelNotice />
      </div>
    </Page>
  );
}
