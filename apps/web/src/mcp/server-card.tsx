import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Disclosure } from '../design/disclosure.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { Spinner } from '../design/states.js';
import {
  RemoveMcpServerDocument,
  SetMcpServerEnabledDocument,
  TestMcpServerDocument,
  type McpServerFragment,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import { Reach } from './reach.js';
import { ServerForm } from './server-form.js';
import { ToolRow } from './tool-row.js';

const HEALTH_TONES = { UNTRIED: 'neutral', HEALTHY: 'good', FAILING: 'bad' } as const;

export function HealthBadge({ health }: Pick<McpServerFragment, 'health'>) {
  const { t } = useTranslation();
  return <Badge tone={HEALTH_TONES[health]}>{t(`mcp.health.${health}`)}</Badge>;
}

export function ServerCard({ server }: { server: McpServerFragment }) {
  const { t } = useTranslation();
  const { id, name, enabled, health, tools, checkedAt, plugin } = server;
  const test = useAction(() => mutate(TestMcpServerDocument, { id }));
  const toggle = useAction(() => mutate(SetMcpServerEnabledDocument, { id, enabled: !enabled }));
  const remove = () => mutate(RemoveMcpServerDocument, { id }).then(() => refresh('McpServers'));
  const on = tools.filter((tool) => tool.enabled).length;
  const lapsed = tools.filter(({ lapsedRisk }) => lapsedRisk).length;
  const leftOut = tools.filter((tool) => tool.leftOut).length;
  const command = server.command && [server.command, ...server.args].join(' ');
  const facts = [
    server.protocol && `MCP ${server.protocol}`,
    checkedAt && t('mcp.checked', { time: formatTime(checkedAt) }),
  ];

  return (
    <section aria-label={name} className="card divide-y *:px-4 *:py-3">
      <header className="flex flex-wrap items-start gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="flex flex-wrap items-center gap-2 font-semibold">
            {name}
            <HealthBadge health={health} />
            {!enabled && <Badge>{t('mcp.off')}</Badge>}
            {server.privateNetwork && <Badge>{t('mcp.private')}</Badge>}
            {plugin && <Badge>{t('mcp.fromPlugin', { plugin })}</Badge>}
          </h2>
          <p className="text-xs break-all text-muted">
            {server.url ?? command ?? t('mcp.commandHidden')}
          </p>
          <p className="text-xs text-muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        {server.manageable && (
          <div className="flex flex-wrap max-sm:-ml-3 sm:-mr-3">
            <Button look="quiet" disabled={test.busy} onClick={() => test.run()}>
              {test.busy && <Spinner />} {t('mcp.test')}
            </Button>
            <DialogButton look="quiet" label={t('mcp.edit')}>
              {(close) => <ServerForm server={server} onSaved={close} />}
            </DialogButton>
            {!plugin && (
              <>
                <Button look="quiet" disabled={toggle.busy} onClick={() => toggle.run()}>
                  {t(enabled ? 'mcp.turnOff' : 'mcp.turnOn')}
                </Button>
                <ConfirmButton
                  label={t('mcp.remove')}
                  about={t('mcp.removeAbout', { name })}
                  onConfirm={remove}
                />
              </>
            )}
          </div>
        )}
        <div className="flex w-full flex-col gap-2 empty:hidden">
          <ErrorNotice error={test.error ?? toggle.error} />
          <LastError server={server} />
          {lapsed > 0 && <Notice>{t('mcp.lapsedTools', { count: lapsed })}</Notice>}
          {leftOut > 0 && <Notice bad>{t('mcp.leftOutTools', { count: leftOut })}</Notice>}
        </div>
      </header>
      <Reach jobs={server.jobs} total={on} how={t('mcp.howToGrant', { name })} />
      {tools.length > 0 && (
        <Disclosure summary={t('mcp.tools', { count: tools.length, on })}>
          <p className="text-xs text-muted">{t('mcp.risksAbout')}</p>
          <ul className="divide-y">
            {tools.map((tool) => (
              <ToolRow key={tool.name} server={server} tool={tool} />
            ))}
          </ul>
        </Disclosure>
      )}
    </section>
  );
}

function LastError({ server: { health, lastError, lastErrorAt } }: { server: McpServerFragment }) {
  const { t } = useTranslation();
  if (!lastError || !lastErrorAt) return null;
  if (health === 'FAILING') return <Code bad>{lastError}</Code>;
  return (
    <Disclosure className="text-xs" summary={t('mcp.lastError', { time: formatTime(lastErrorAt) })}>
      <Code>{lastError}</Code>
    </Disclosure>
  );
}
