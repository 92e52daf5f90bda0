import { useQuery } from '@apollo/client/react';
import { Trans, useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { ModelDocument } from '../generated/graphql.js';

/** Speaks only when no language model would answer. `brief` folds it to a line. */
export function ModelNotice({ brief }: { brief?: boolean }) {
  const { t } = useTranslation();
  const model = useQuery(ModelDocument, FRESH).data?.model;
  if (model === null) return <Notice>{t('model.noRouter')}</Notice>;
  if (!model?.offline) return null;

  const howTo = (
    <p>
      <Trans i18nKey="model.connect" components={{ code: <code className="text-xs text-ink" /> }} />
    </p>
  );
  if (brief) {
    return (
      <Disclosure summary={t('model.offlineBrief')} className="px-2 text-xs text-muted">
        {howTo}
      </Disclosure>
    );
  }
  return (
    <Notice>
      <p className="mb-1 text-ink">{t('model.offline')}</p>
      {howTo}
    </Notice>
  );
}
