import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { Json } from '../design/code.js';
import { DialogButton } from '../design/dialog-button.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  AuditLogDocument,
  type AuditLogQuery,
  type AuditLogQueryVariables,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';

type Entry = AuditLogQuery['auditLog']['items'][number];

const TROUBLE = /\.(refused|failed|denied)$/;

export function Entries(variables: AuditLogQueryVariables) {
  const { t } = useTranslation();
  const query = useQuery(AuditLogDocument, { variables, ...FRESH });
  if (!query.data) return <Awaiting query={query} />;
  const { items, next } = query.data.auditLog;
  return (
    <div>
      <Table
        label={t('audit.title')}
        rows={items.map((entry) => ({ ...entry, id: `${entry.seq}` }))}
        empty={t('audit.none')}
        columns={[
          {
            heading: t('audit.time'),
            cell: ({ at }) => (
              <span className="whitespace-nowrap text-muted">{formatTime(at)}</span>
            ),
          },
          { heading: t('audit.person'), cell: ({ actor }) => actor ?? '–' },
          { heading: t('audit.action'), cell: (entry) => <Action {...entry} /> },
          {
            heading: t('audit.text'),
            cell: ({ subject }) => (
              <span className="line-clamp-2 wrap-anywhere">{subject || '–'}</span>
            ),
          },
        ]}
        actions={(entry) => (
          <DialogButton
            label={t('audit.details')}
            title={t('audit.entry', { seq: entry.seq })}
            look="quiet"
          >
            {() => <Details {...entry} />}
          </DialogButton>
        )}
      />
      <LoadMore next={next} query={query} />
    </div>
  );
}

function Action({ action, details }: Entry) {
  const { t } = useTranslation();
  const { repeats } = details as { repeats?: number };
  return (
    <Badge tone={TROUBLE.test(action) ? 'bad' : 'neutral'}>
      {action} {repeats && t('audit.repeats', { count: repeats })}
    </Badge>
  );
}

function Details(entry: Entry) {
  const { t } = useTranslation();
  const facts = [
    [t('audit.time'), entry.at],
    [t('audit.person'), entry.actor],
    [t('audit.action'), entry.action],
    [t('audit.text'), entry.subject],
    [t('audit.conversation'), entry.conversationId],
    [t('audit.hash'), entry.hash],
  ];
  return (
    <>
      <dl className="mb-3 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name} className="contents">
                <dt className="text-muted">{name}</dt>
                <dd className="wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
      <Json value={entry.details} />
    </>
  );
}
