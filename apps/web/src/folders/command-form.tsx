import { clsx } from 'clsx';
import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Checkbox, CONTROL, Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import {
  RegisterCommandDocument,
  UpdateCommandDocument,
  type CommandFragment,
  type CommandInput,
  type Risk,
} from '../generated/graphql.js';
import { EXACT_TEXT } from '../providers/model-fields.js';
import { SecretFields, type SecretRow } from './secret-fields.js';
import { changeSetup, type SetupProps } from './setup-page.js';

const RISKS = ['WRITE', 'EXTERNAL', 'DESTRUCTIVE'] as const;

function inputOf(field: (name: string) => string): CommandInput {
  return {
    name: field('name'),
    description: field('description'),
    command: field('command'),
    risk: field('risk') as Risk,
    capability: field('capability'),
    folderId: field('folderId') || null,
    network: Boolean(field('network')),
    trusted: Boolean(field('trusted')),
    timeoutSeconds: Number(field('timeoutSeconds')),
  };
}

/** Edits the command, or without one registers a new one. */
export function CommandForm(props: SetupProps & { command?: CommandFragment; onDone: () => void }) {
  const { t } = useTranslation();
  const { setup, workspaceId, command } = props;
  const commandId = useId();
  const [rows, setRows] = useState<SecretRow[]>(
    command?.secretNames.map((name) => ({ name, value: '', stored: true })) ?? [],
  );

  async function save(field: (name: string) => string) {
    const secrets = rows.map(({ name, value }) => ({ name, value: value || null }));
    const variables = { input: inputOf(field), secrets };
    await (command
      ? changeSetup(UpdateCommandDocument, { id: command.id, ...variables })
      : changeSetup(RegisterCommandDocument, { workspaceId, ...variables }));
    props.onDone();
  }

  return (
    <Form submitLabel={t('commands.save')} onSubmit={save}>
      <Field
        name="name"
        label={t('common.name')}
        placeholder="test"
        defaultValue={command?.name}
        required
        {...EXACT_TEXT}
      />
      <Field
        name="description"
        label={t('commands.description')}
        hint={t('commands.descriptionHint')}
        defaultValue={command?.description}
        autoComplete="off"
        required
      />
      <div className="flex flex-col gap-1.5">
        <label htmlFor={commandId} className="font-medium">
          {t('commands.command')}
        </label>
        <textarea
          id={commandId}
          name="command"
          rows={2}
          className={clsx(CONTROL, 'font-mono')}
          placeholder="npm test"
          defaultValue={command?.command}
          required
          {...EXACT_TEXT}
        />
      </div>
      <div className="grid grid-cols-2 gap-4">
        <SelectField
          name="folderId"
          label={t('commands.folder')}
          defaultValue={(command ? command.folderId : setup.folders[0]?.id) ?? ''}
        >
          {setup.folders.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          <option value="">{t('commands.noFolder')}</option>
        </SelectField>
        <Field
          name="timeoutSeconds"
          type="number"
          min={1}
          label={t('commands.time')}
          defaultValue={command?.timeoutSeconds ?? 300}
          required
        />
        <SelectField
          name="capability"
          label={t('commands.capability')}
          defaultValue={command?.capability ?? 'test'}
        >
          {[...new Set([...setup.capabilities, ...(command ? [command.capability] : [])])].map(
            (pack) => (
              <option key={pack}>{pack}</option>
            ),
          )}
        </SelectField>
        <SelectField name="risk" label={t('commands.risk')} defaultValue={command?.risk}>
          {RISKS.map((risk) => (
            <option key={risk} value={risk}>
              {t(`approvals.risk.${risk}`)}
            </option>
          ))}
        </SelectField>
      </div>
      <Checkbox
        name="network"
        label={t('commands.allowNetwork')}
        defaultChecked={command?.network}
      />
      <Checkbox name="trusted" label={t('commands.trusted')} defaultChecked={command?.trusted} />
      <SecretFields rows={rows} onChange={setRows} />
    </Form>
  );
}
