import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router';
import { Intro } from '../admin/intro.js';
import { FRESH } from '../api/client.js';
import { RiskBadge } from '../approvals/risk-badge.js';
import { Button } from '../design/button.js';
import { Field } from '../design/form.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import { SelectField } from '../design/select-field.js';
import { Awaiting } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  MembersDocument,
  ProfilesDocument,
  ToolAccessDocument,
  type MembersQuery,
  type ToolAccessQuery,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { Verdict } from './verdict.js';

/** Why an agent can, or cannot, use each tool for a person. The question is in the URL. */
export default function WhySection() {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const workspaceId = workspace.id;
  const [search, setSearch] = useSearchParams();
  const asked = {
    person: search.get('person') ?? viewer.id,
    agent: search.get('agent') ?? '',
    tool: search.get('tool') ?? '',
  };
  const ask = (change: Partial<typeof asked>) =>
    setSearch({ ...asked, ...change }, { replace: true });

  const people = useQuery(MembersDocument, { variables: { workspaceId }, ...FRESH });
  const profiles = useQuery(ProfilesDocument, {
    variables: { workspaceId, archived: false },
    fetchPolicy: 'no-cache',
  });
  const query = useQuery(ToolAccessDocument, {
    variables: {
      workspaceId,
      personId: asked.person,
      profileId: asked.agent || null,
      tool: asked.tool,
    },
    fetchPolicy: 'no-cache',
  });
  const members = people.data?.members ?? [];

  return (
    <>
      <Intro about={t('why.about')} />
      <form
        className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_1fr_auto]"
        onSubmit={(event) => {
          event.preventDefault();
          ask({ tool: new FormData(event.currentTarget).get('tool') as string });
        }}
      >
        <SelectField
          label={t('why.person')}
          disabled={workspace.role !== 'ADMIN'}
          value={asked.person}
          onChange={({ target }) => ask({ person: target.value })}
        >
          {members.map(({ id, username }) => (
            <option key={id} value={id}>
              {username}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={t('agentPicker.label')}
          value={asked.agent}
          onChange={({ target }) => ask({ agent: target.value })}
        >
          <option value="">{t('why.builtIn')}</option>
          {profiles.data?.profiles.map(
            ({ id, latest }) =>
              latest && (
                <option key={id} value={id}>
                  {latest.content.name}
                </option>
              ),
          )}
        </SelectField>
        <Field
          name="tool"
          label={t('why.tool')}
          placeholder={t('why.anyTool')}
          defaultValue={asked.tool}
        />
        <Button type="submit" className="h-9">
          {t('why.check')}
        </Button>
      </form>
      <ErrorNotice error={people.error ?? profiles.error} />
      {query.data && people.data ? (
        <Rulings access={query.data.toolAccess} members={members} />
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

function Rulings(props: {
  access: ToolAccessQuery['toolAccess'];
  members: MembersQuery['members'];
}) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { refusal, tools, manifestHash } = props.access;
  if (refusal) return <Notice bad>{refusal}</Notice>;

  function approversOf({ allowed, risk, approverIds }: (typeof tools)[number]): string {
    if (!allowed || !risk) return '—';
    if (risk === 'READ') return t('why.noApproval');
    const approvers = props.members.filter(({ id }) => approverIds.includes(id));
    return approvers.map(({ username }) => username).join(', ') || t('why.nobody');
  }

  return (
    <>
      <Table
        label={t('why.title')}
        rows={tools.map((tool) => ({ ...tool, id: tool.name }))}
        empty={t('capabilities.none')}
        columns={[
          {
            heading: t('why.tool'),
            cell: ({ name, risk }) => (
              <div className="flex flex-wrap items-center gap-x-2">
                <code>{name}</code>
                {risk ? (
                  <RiskBadge risk={risk} />
                ) : (
                  <span className="text-xs text-muted">{t('why.unknown')}</span>
                )}
              </div>
            ),
          },
          { heading: t('why.verdict'), cell: ({ allowed }) => <Verdict allowed={allowed} /> },
          {
            heading: t('why.reason'),
            cell: ({ reason, by }) =>
              by ? (
                <Link to={paths.capabilities('packs', by.pack)} className="hover:underline">
                  {reason}
                </Link>
              ) : (
                reason
              ),
          },
          { heading: t('why.approvers'), cell: approversOf },
        ]}
      />
      <p className="text-xs wrap-anywhere text-muted">
        {t('why.manifest', { hash: manifestHash })}
      </p>
    </>
  );
}
