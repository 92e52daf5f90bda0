import { useQuery } from '@apollo/client/react';
import { Trans, useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { FRESH } from '../api/client.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { ModelDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** Speaks only when no language model would answer. `brief` folds it to a line. */
export function ModelNotice({ brief }: { brief?: boolean }) {
  const { t } = useTranslation();
  const { viewer, paths } = useSession();
  const model = useQuery(ModelDocument, FRESH).data?.model;
  if (model === null) return <Notice>{t('model.noRouter')}</Notice>;
  if (!model?.offline) return null;

  const page = <Link to={`${paths.instance}/providers`} className="text-ink underline" />;
  const howTo = (
    <p>
      {viewer.instanceAdmin ? (
        <Trans i18nKey="model.connect" components={{ page }} />
      ) : (
        t('model.askAdmin')
      )}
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
