import { Pin } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Badge } from '../design/badge.js';
import type { MemoryKind } from '../generated/graphql.js';

export const KINDS: MemoryKind[] = ['FACT', 'DECISION', 'EXPERIENCE', 'FOLLOW_UP'];

export interface Shown {
  kind: MemoryKind;
  text: string;
  owner?: string | null;
  dueOn?: string | null;
  done?: boolean | null;
  pinned?: boolean;
  deleted?: boolean;
}

export function EntryFacts({ entry }: { entry: Shown }) {
  const { t, i18n } = useTranslation();
  const { kind, owner, dueOn, done } = entry;
  const due = dueOn ? new Date(`${dueOn}T23:59:59`) : undefined;
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <Badge>{t(`memory.kinds.${kind}`)}</Badge>
      {entry.pinned && (
        <Badge tone="accent">
          <Pin className="size-3" /> {t('memory.pinned')}
        </Badge>
      )}
      {entry.deleted && <Badge tone="bad">{t('memory.deleted')}</Badge>}
      {done && <Badge tone="good">{t('memory.done')}</Badge>}
      {due && (
        <Badge tone={!done && due < new Date() ? 'bad' : 'neutral'}>
          {t('memory.due', { day: due.toLocaleDateString(i18n.language, { dateStyle: 'medium' }) })}
        </Badge>
      )}
      {owner && <span className="text-xs text-muted">{t('memory.ownedBy', { owner })}</span>}
    </div>
  );
}

export function EntryView({ entry, brief }: { entry: Shown; brief?: boolean }) {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <EntryFacts entry={entry} />
      <p className={`wrap-anywhere whitespace-pre-wrap ${brief ? 'line-clamp-3' : ''}`}>
        {entry.text}
      </p>
    </div>
  );
}
