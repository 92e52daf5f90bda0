import { useMutation } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { Field, Form } from '../design/form.js';
import { CreateWorkspaceDocument, SessionDocument } from '../generated/graphql.js';
import { workspacePaths } from '../paths.js';

export function NewWorkspace({ onCreated }: { onCreated?: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [create] = useMutation(CreateWorkspaceDocument, {
    refetchQueries: [SessionDocument],
    awaitRefetchQueries: true,
  });
  return (
    <Form
      submitLabel={t('common.create')}
      onSubmit={async (field) => {
        const { data } = await create({ variables: { name: field('name') } });
        onCreated?.();
        if (data) await navigate(workspacePaths(data.createWorkspace.id).home);
      }}
    >
      <Field name="name" label={t('common.name')} hint={t('workspace.about')} required />
    </Form>
  );
}
