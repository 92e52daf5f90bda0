import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Field, Form } from '../design/form.js';
import { Section } from '../design/section.js';
import { LeaveWorkspaceDocument, RenameWorkspaceDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

export default function General() {
  const { t } = useTranslation();
  const { id: workspaceId, name, role } = useSession().workspace;
  return (
    <div className="max-w-md">
      {role === 'ADMIN' && (
        <Section title={t('general.rename')} about={t('general.renameAbout')}>
          <Form
            submitLabel={t('members.save')}
            onSubmit={(field) =>
              mutate(RenameWorkspaceDocument, { workspaceId, name: field('name') })
            }
          >
            <Field key={name} name="name" label={t('common.name')} defaultValue={name} required />
          </Form>
        </Section>
      )}
      <Section title={t('general.leaveTitle')} about={t('general.leaveAbout')}>
        <ConfirmButton
          look="plain"
          label={t('general.leave')}
          about={t('general.leaveConfirm', { name })}
          onConfirm={() =>
            mutate(LeaveWorkspaceDocument, { workspaceId }).then(() => location.assign('/'))
          }
        />
      </Section>
    </div>
  );
}
