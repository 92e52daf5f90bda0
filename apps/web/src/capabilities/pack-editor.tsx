import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { FRESH, mutate } from '../api/client.js';
import { AnyOf } from '../design/choices.js';
import { Checkbox, Field } from '../design/form.js';
import { Awaiting } from '../design/states.js';
import {
  DeletePackDocument,
  MembersDocument,
  SavePackDocument,
  type PackFragment,
  type PackInput,
} from '../generated/graphql.js';
import { useRouteId, useSession } from '../shell/session.js';
import { ItemForm } from './item-form.js';
import { RuleList } from './rule-list.js';
import { packChoices, type Rulebook } from './rulebook.js';
import { withoutBlanks } from './rules.js';

function valuesOf(pack: Partial<PackFragment> = {}) {
  const { name = '', description = '', allow = [], deny = [], priority = 0 } = pack;
  const { requires = [], conflicts = [], adminsOnly = false, approvers = [] } = pack;
  const lists = { allow, deny, requires, conflicts, approvers };
  return { name, description, adminsOnly, priority: String(priority), ...lists };
}

function inputOf(values: ReturnType<typeof valuesOf>): PackInput {
  const rules = { allow: withoutBlanks(values.allow), deny: withoutBlanks(values.deny) };
  return { ...values, ...rules, priority: Number(values.priority) };
}

export function PackEditor({ rulebook }: { rulebook: Rulebook }) {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const name = useRouteId('name');
  const about = (field: 'allow' | 'deny' | 'requires' | 'conflicts') => ({
    legend: t(`capabilities.fields.${field}`),
    hint: t(`capabilities.hints.${field}`),
  });
  return (
    <ItemForm
      kind="packs"
      name={name}
      items={rulebook.packs}
      saved={valuesOf(rulebook.packs.find((pack) => pack.name === name))}
      onSave={(values) => mutate(SavePackDocument, { workspaceId, pack: inputOf(values) })}
      onDelete={() => mutate(DeletePackDocument, { workspaceId, name })}
    >
      {(values, change) => (
        <>
          <div className="grid gap-5 xl:grid-cols-2">
            {(['allow', 'deny'] as const).map((field) => (
              <RuleList
                key={field}
                {...about(field)}
                rules={values[field]}
                onChange={(rules) => change({ [field]: rules })}
              />
            ))}
          </div>
          {(['requires', 'conflicts'] as const).map((field) => (
            <AnyOf
              key={field}
              {...about(field)}
              choices={packChoices(rulebook, name)}
              value={values[field]}
              onChange={(packs) => change({ [field]: packs })}
            />
          ))}
          <Approvers value={values.approvers} onChange={(approvers) => change({ approvers })} />
          <div className="max-w-md">
            <Field
              type="number"
              label={t('capabilities.fields.priority')}
              hint={t('capabilities.hints.priority')}
              min={-(2 ** 31)}
              max={2 ** 31 - 1}
              required
              value={values.priority}
              onChange={({ target }) => change({ priority: target.value })}
            />
          </div>
          <Checkbox
            label={t('capabilities.hints.adminsOnly')}
            checked={values.adminsOnly}
            onChange={({ target }) => change({ adminsOnly: target.checked })}
          />
        </>
      )}
    </ItemForm>
  );
}

function Approvers(props: { value: string[]; onChange: (ids: string[]) => void }) {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(MembersDocument, { variables, ...FRESH });
  if (!query.data) return <Awaiting query={query} />;
  const eligible = query.data.members.filter(
    ({ id, role }) => role === 'MEMBER' || props.value.includes(id),
  );
  return (
    <AnyOf
      legend={t('capabilities.fields.approvers')}
      hint={t(eligible.length > 0 ? 'capabilities.hints.approvers' : 'capabilities.noMembers')}
      goneLabel={t('sharing.formerMember')}
      choices={eligible.map(({ id, username }) => ({ value: id, label: username }))}
      {...props}
    />
  );
}
