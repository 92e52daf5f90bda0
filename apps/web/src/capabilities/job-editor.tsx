import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { AnyOf } from '../design/choices.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { Table } from '../design/table.js';
import { DeleteJobDocument, SaveJobDocument, type ManifestFragment } from '../generated/graphql.js';
import { useRouteId, useSession } from '../shell/session.js';
import { ItemForm } from './item-form.js';
import { packChoices, type Rulebook } from './rulebook.js';
import { Verdict } from './verdict.js';

export function JobEditor({ rulebook }: { rulebook: Rulebook }) {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const name = useRouteId('name');
  const job = rulebook.jobs.find((each) => each.name === name);
  return (
    <>
      <ItemForm
        kind="jobs"
        name={name}
        items={rulebook.jobs}
        saved={{
          name: job?.name ?? '',
          description: job?.description ?? '',
          packs: job?.packs ?? [],
        }}
        onSave={(values) => mutate(SaveJobDocument, { workspaceId, job: values })}
        onDelete={() => mutate(DeleteJobDocument, { workspaceId, name })}
      >
        {(values, change) => (
          <AnyOf
            legend={t('capabilities.packs.title')}
            hint={t('capabilities.hints.packs')}
            choices={packChoices(rulebook)}
            value={values.packs}
            onChange={(packs) => change({ packs })}
          />
        )}
      </ItemForm>
      {job && (
        <>
          {job.adminManifest.faults.map((fault) => (
            <Notice key={fault} bad>
              {fault}
            </Notice>
          ))}
          <Manifest title={t('capabilities.forMembers')} manifest={job.memberManifest} />
          <Manifest title={t('capabilities.forAdmins')} manifest={job.adminManifest} />
        </>
      )}
    </>
  );
}

function Manifest({ title, manifest }: { title: string; manifest: ManifestFragment }) {
  const { t } = useTranslation();
  const rules = [
    ...manifest.deny.map((rule) => ({ ...rule, allowed: false })),
    ...manifest.allow.map((rule) => ({ ...rule, allowed: true })),
  ];
  return (
    <Disclosure summary={title}>
      <Table
        label={title}
        rows={rules.map((rule, index) => ({ ...rule, id: String(index) }))}
        empty={t('capabilities.grantsNothing')}
        columns={[
          { heading: t('capabilities.rule'), cell: ({ rule }) => <code>{rule}</code> },
          { heading: t('why.verdict'), cell: ({ allowed }) => <Verdict allowed={allowed} /> },
          { heading: t('capabilities.pack'), cell: ({ pack }) => pack },
        ]}
      />
      <p className="mt-2 text-xs wrap-anywhere text-muted">
        {t('why.manifest', { hash: manifest.hash })}
      </p>
    </Disclosure>
  );
}
