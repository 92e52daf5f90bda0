import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Badge } from '../design/badge.js';
import { Json } from '../design/code.js';
import { Disclosure } from '../design/disclosure.js';
import { Checkbox, CONTROL } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import {
  SetMcpToolDocument,
  type McpServerFragment,
  type McpToolFragment,
  type Risk,
} from '../generated/graphql.js';

const RISKS: Risk[] = ['READ', 'WRITE', 'EXTERNAL', 'DESTRUCTIVE'];

export function ToolRow({ server, tool }: { server: McpServerFragment; tool: McpToolFragment }) {
  const { t } = useTranslation();
  const { name, fingerprint, hint, lapsedRisk } = tool;
  const set = useAction((change: { enabled?: boolean; risk?: Risk }) =>
    mutate(SetMcpToolDocument, {
      serverId: server.id,
      tool: { name, fingerprint, ...change },
    }).catch((error: unknown) => {
      refresh('McpServers');
      throw error;
    }),
  );
  const disabled = set.busy || !server.manageable;

  return (
    <li aria-label={name} className="flex flex-wrap items-start gap-x-4 gap-y-2 py-3">
      <div className="flex min-w-0 flex-1 basis-72 flex-col gap-1">
        <p className="flex flex-wrap items-center gap-2 font-mono text-xs font-medium break-all">
          {name}
          <span className="contents font-sans">
            {hint && <Badge>{t('mcp.hint', { risk: t(`mcp.risks.${hint}`) })}</Badge>}
            {lapsedRisk && (
              <Badge tone="accent">{t('mcp.lapsed', { risk: t(`mcp.risks.${lapsedRisk}`) })}</Badge>
            )}
            {tool.leftOut && <Badge tone="bad">{t('mcp.leftOut')}</Badge>}
          </span>
        </p>
        <p className="wrap-anywhere whitespace-pre-line text-muted">{tool.description}</p>
        <Disclosure className="text-xs" summary={t('mcp.schema')}>
          <Json value={tool.inputSchema} />
        </Disclosure>
        <ErrorNotice error={set.error} />
      </div>
      <div className="flex items-center gap-4">
        <select
          aria-label={t('mcp.risk')}
          className={clsx(CONTROL, 'min-w-36')}
          value={tool.risk}
          disabled={disabled}
          onChange={({ target }) => set.run({ risk: target.value as Risk })}
        >
          {RISKS.map((risk) => (
            <option key={risk} value={risk}>
              {t(`mcp.risks.${risk}`)}
            </option>
          ))}
        </select>
        <Checkbox
          label={t('mcp.on')}
          checked={tool.enabled}
          disabled={disabled}
          onChange={({ target }) => set.run({ enabled: target.checked })}
        />
      </div>
    </li>
  );
}
