import { useQuery } from '@apollo/client/react';
import { Bot } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import type { OptionProps } from '../composer/draft.js';
import { OptionMenu } from '../composer/option-menu.js';
import { AgentsDocument, ConversationAgentDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** Who answers. Until one is picked, a conversation keeps the agent of its latest turn. */
export function AgentOption({ conversationId, fields, onChange }: OptionProps) {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const agents = useQuery(AgentsDocument, { variables, ...FRESH }).data?.agents;
  const kept = useQuery(ConversationAgentDocument, {
    variables: { id: conversationId ?? '' },
    skip: !conversationId,
  }).data?.conversation.profileId;

  const current = fields.profileId === undefined ? (kept ?? null) : fields.profileId;
  const available = agents?.some(({ profileId }) => profileId === current);
  // Someone without the job `general` cannot use the built-in agent.
  const instead = conversationId || available ? undefined : agents?.[0]?.profileId;
  useEffect(() => {
    if (instead !== undefined) onChange({ profileId: instead });
  }, [instead, onChange]);

  if (!agents || (available && agents.length === 1 && current === null)) return null;
  return (
    <OptionMenu
      icon={Bot}
      label={t('agent.label')}
      placeholder={t(agents.length > 0 ? 'agent.choose' : 'agent.none')}
      value={current ?? ''}
      choices={agents.map(({ profileId, name, description }) => ({
        value: profileId ?? '',
        label: name,
        about: profileId ? description : t('agent.builtIn'),
      }))}
      onChange={(id) => onChange({ profileId: id || null })}
    />
  );
}
