import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { Badge } from '../design/badge.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { Table } from '../design/table.js';
import { AttachFolderDocument, DetachFolderDocument } from '../generated/graphql.js';
import { EXACT_TEXT } from '../providers/model-fields.js';
import { changeSetup, SetupPage, type SetupProps } from './setup-page.js';

export default function FoldersSection() {
  return <SetupPage>{(props) => <Folders {...props} />}</SetupPage>;
}

function Folders({ setup, workspaceId }: SetupProps) {
  const { t } = useTranslation();
  return (
    <>
      <Intro about={t('folders.about')}>
        {setup.roots.length > 0 && (
          <DialogButton label={t('folders.attach')} look="primary">
            {(close) => <AttachForm setup={setup} workspaceId={workspaceId} onDone={close} />}
          </DialogButton>
        )}
      </Intro>
      {setup.roots.length === 0 && <Notice>{t('folders.noRoots')}</Notice>}
      <Table
        label={t('folders.title')}
        rows={setup.folders}
        empty={t('folders.none')}
        columns={[
          { heading: t('common.name'), cell: ({ name }) => <b className="font-medium">{name}</b> },
          {
            heading: t('folders.path'),
            cell: ({ path, fault }) => (
              <div>
                <code className="text-xs wrap-anywhere">{path}</code>
                {fault && <p className="text-xs text-bad">{fault}</p>}
              </div>
            ),
          },
          {
            heading: t('folders.kind'),
            cell: ({ repository }) => (
              <Badge tone={repository ? 'accent' : 'neutral'}>
                {t(repository ? 'folders.repository' : 'folders.plain')}
              </Badge>
            ),
          },
        ]}
        actions={({ id, name }) => (
          <ConfirmButton
            label={t('folders.detach')}
            about={t('folders.detachAbout', { name })}
            onConfirm={() => changeSetup(DetachFolderDocument, { id })}
          />
        )}
      />
    </>
  );
}

function AttachForm({ setup, workspaceId, onDone }: SetupProps & { onDone: () => void }) {
  const { t } = useTranslation();
  return (
    <Form
      submitLabel={t('folders.attach')}
      onSubmit={async (field) => {
        await changeSetup(AttachFolderDocument, {
          workspaceId,
          path: field('path'),
          name: field('name'),
        });
        onDone();
      }}
    >
      <Field
        name="path"
        label={t('folders.path')}
        hint={t('folders.pathHint', { roots: setup.roots.join(', ') })}
        placeholder={`${setup.roots[0]}/my-project`}
        required
        {...EXACT_TEXT}
      />
      <Field name="name" label={t('common.name')} hint={t('folders.nameHint')} {...EXACT_TEXT} />
    </Form>
  );
}
