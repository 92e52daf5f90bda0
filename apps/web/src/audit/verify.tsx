import { useLazyQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Copyable } from '../design/copyable.js';
import { Field, Form } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { VerifyAuditLogDocument } from '../generated/graphql.js';

export function Verify({ workspaceId }: { workspaceId?: string }) {
  const { t } = useTranslation();
  const [verify, { data }] = useLazyQuery(VerifyAuditLogDocument, { fetchPolicy: 'no-cache' });
  if (!data) {
    return (
      <Form
        submitLabel={t('audit.verify')}
        onSubmit={(field) =>
          verify({ variables: { workspaceId, heads: field('heads').match(/\S+/g) } })
        }
      >
        <p>{t('audit.verifyAbout')}</p>
        <Field name="heads" label={t('audit.head')} hint={t('audit.headHint')} autoComplete="off" />
      </Form>
    );
  }
  const { entries, head, fault } = data.verifyAuditLog;
  if (fault) {
    return (
      <Notice bad>
        <p className="font-medium">{t('audit.broken', { seq: fault.seq })}</p>
        {fault.message}
      </Notice>
    );
  }
  return (
    <div className="flex flex-col gap-4">
      <Notice>{t('audit.sound', { count: entries })}</Notice>
      {head && <Copyable about={t('audit.keepHead')} text={head} />}
    </div>
  );
}
