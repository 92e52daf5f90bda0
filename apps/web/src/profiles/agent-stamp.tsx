import { Bot } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { TurnFragment } from '../generated/graphql.js';

/** The version of a profile that a run used. */
export function AgentStamp({ profile }: Pick<TurnFragment, 'profile'>) {
  const { t } = useTranslation();
  if (!profile) return null;
  return (
    <p
      title={`${t('profiles.fingerprint')}: ${profile.fingerprint}`}
      className="flex min-w-0 items-center gap-1.5 text-xs text-muted"
    >
      <Bot />
      <span className="truncate">
        {t('agentPicker.stamp', { name: profile.name, version: profile.version })}
      </span>
    </p>
  );
}
