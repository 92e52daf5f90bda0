import { useQuery } from '@apollo/client/react';
import Bowser from 'bowser';
import { useTranslation } from 'react-i18next';
import { FRESH, mutate, refresh } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import { RevokeSignInDocument, SignInsDocument } from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';

function deviceOf(userAgent: string): string {
  if (!userAgent) return '–';
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(' · ') || userAgent.slice(0, 40);
}

export function SignIns() {
  const { t } = useTranslation();
  const query = useQuery(SignInsDocument, FRESH);
  if (!query.data) return <Awaiting query={query} />;
  return (
    <Table
      label={t('signIns.title')}
      rows={query.data.signIns}
      empty={t('signIns.none')}
      columns={[
        { heading: t('signIns.device'), cell: ({ userAgent }) => deviceOf(userAgent) },
        { heading: t('signIns.address'), cell: ({ address }) => address },
        { heading: t('signIns.since'), cell: ({ createdAt }) => formatTime(createdAt) },
      ]}
      actions={({ id, current }) =>
        current ? (
          <Badge tone="accent">{t('signIns.current')}</Badge>
        ) : (
          <ConfirmButton
            label={t('signIns.end')}
            about={t('signIns.endAbout')}
            onConfirm={() => mutate(RevokeSignInDocument, { id }).then(() => refresh('SignIns'))}
          />
        )
      }
    />
  );
}
