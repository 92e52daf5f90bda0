import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { ErrorNotice } from '../design/notice.js';
import {
  RemovePluginDocument,
  SetPluginEnabledDocument,
  type PluginFragment,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { Reach } from '../mcp/reach.js';
import { HealthBadge } from '../mcp/server-card.js';
import { useSession } from '../shell/session.js';
import { InstallButton } from './install-button.js';

const LINK = 'underline underline-offset-2';

export function PluginCard({ plugin }: { plugin: PluginFragment }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { id, name, version, enabled } = plugin;
  const toggle = useAction(() => mutate(SetPluginEnabledDocument, { id, enabled: !enabled }));
  const remove = () => mutate(RemovePluginDocument, { id }).then(() => refresh('Plugins'));

  return (
    <section aria-label={name} className="card divide-y *:px-4 *:py-3">
      <header className="flex flex-wrap items-start gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="flex flex-wrap items-center gap-2 font-semibold">
            {name}
            {version && <Badge>{version}</Badge>}
            {!enabled && <Badge>{t('mcp.off')}</Badge>}
          </h2>
          <p className="wrap-anywhere text-muted">{plugin.description}</p>
          <p className="text-xs text-muted">
            {t('plugins.installed', { time: formatTime(plugin.installedAt) })}
            {!plugin.manageable && ` · ${t('plugins.runsCommands')}`}
          </p>
        </div>
        {plugin.manageable && (
          <div className="flex flex-wrap max-sm:-ml-3 sm:-mr-3">
            <InstallButton replace />
            <Button look="quiet" disabled={toggle.busy} onClick={() => toggle.run()}>
              {t(enabled ? 'mcp.turnOff' : 'mcp.turnOn')}
            </Button>
            <ConfirmButton
              label={t('mcp.remove')}
              about={t('plugins.removeAbout', { name })}
              onConfirm={remove}
            />
          </div>
        )}
        <div className="w-full empty:hidden">
          <ErrorNotice error={toggle.error} />
        </div>
      </header>
      <dl className="grid gap-x-6 gap-y-1.5 sm:grid-cols-[auto_1fr]">
        <Parts title={t('plugins.skills')}>
          {plugin.skills.map((skill) => (
            <>
              {skill.name} {skill.error && <span className="text-bad">{skill.error}</span>}
            </>
          ))}
        </Parts>
        <Parts title={t('plugins.agents')}>
          {plugin.agents.map((agent) => (
            <Link to={`${paths.admin}/agents/${agent.profileId}`} className={LINK}>
              {agent.name}
            </Link>
          ))}
        </Parts>
        <Parts title={t('mcp.title')}>
          {plugin.servers.map((server) => (
            <>
              <Link to={`${paths.admin}/mcp`} className={LINK}>
                {server.name}
              </Link>{' '}
              <HealthBadge health={server.health} />
            </>
          ))}
        </Parts>
        <Parts title={t('plugins.unused')}>
          {plugin.unused.map(({ part, reason }) => (
            <>
              <code className="text-xs">{part}</code> <span className="text-muted">{reason}</span>
            </>
          ))}
        </Parts>
      </dl>
      <Reach jobs={plugin.jobs} how={t('plugins.howToGrant', { name })} />
    </section>
  );
}

function Parts({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <dt className="text-muted">{title}</dt>
      <dd className="flex min-w-0 flex-col gap-1 wrap-anywhere">
        {children.map((part, index) => (
          <p key={index}>{part}</p>
        ))}
      </dd>
    </>
  );
}
