import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Notice } from '../design/notice.js';
import {
  RemoveSearchEngineDocument,
  TestSearchEngineDocument,
  type SearchEngineFragment,
} from '../generated/graphql.js';
import { TestButton } from '../providers/test-button.js';
import { change } from './change.js';
import { EngineDialog } from './engine-dialog.js';

export function EngineRow({ engine }: { engine: SearchEngineFragment }) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState(false);
  const { kind, label, connected, inUse, fromEnvironment } = engine;
  const key = t(engine.hasKey ? 'providers.hasKey' : 'providers.noKey');
  return (
    <div role="group" aria-label={label} className="flex flex-wrap items-center px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">
        <h3 className="flex flex-wrap items-center gap-2 font-semibold">
          {label}
          {inUse && <Badge tone="good">{t('web.inUse')}</Badge>}
          {connected && !inUse && <Badge>{t('web.leftOut')}</Badge>}
          {fromEnvironment && <Badge>{t('providers.fromEnvironment')}</Badge>}
        </h3>
        <p className="text-xs break-all text-muted">
          {connected ? `${engine.baseUrl} · ${key}` : t('web.notConnected')}
        </p>
      </div>
      {connected && (
        <TestButton
          key={String(editing)}
          look="quiet"
          answered="web.answered"
          test={async () => (await mutate(TestSearchEngineDocument, { kind })).testSearchEngine}
        />
      )}
      {!fromEnvironment && (
        <Button look={connected ? 'quiet' : undefined} onClick={() => setEditing(true)}>
          {t(connected ? 'providers.editShort' : 'web.connect')}
        </Button>
      )}
      {connected && !fromEnvironment && (
        <ConfirmButton
          label={t('providers.remove')}
          about={t('web.removeAbout', { label })}
          onConfirm={() => change(RemoveSearchEngineDocument, { kind })}
        />
      )}
      {engine.keyUnreadable && (
        <div className="w-full pt-2">
          <Notice bad>{t('providers.keyUnreadable')}</Notice>
        </div>
      )}
      {editing && <EngineDialog engine={engine} onClose={() => setEditing(false)} />}
    </div>
  );
}
