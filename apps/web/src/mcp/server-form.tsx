import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { Checkbox, Field, Form } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { SelectField } from '../design/select-field.js';
import { TextField } from '../design/text-field.js';
import {
  AddMcpServerDocument,
  UpdateMcpServerDocument,
  type McpServerFragment,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { SecretFields, type SecretRow } from './secret-fields.js';

function rowsOf(server?: McpServerFragment): SecretRow[] {
  return (server?.secretNames ?? []).map((name, key) => {
    const known = server?.unsetSecrets.includes(name) ? 'unset' : 'stored';
    return { key, name, value: '', known };
  });
}

function addressOf(server?: McpServerFragment) {
  return {
    transport: String(server?.transport ?? 'HTTP'),
    url: server?.url ?? '',
    command: server?.command ?? '',
    args: server?.args.join('\n') ?? '',
  };
}

export function ServerForm(props: { server?: McpServerFragment; onSaved: () => void }) {
  const { t } = useTranslation();
  const { viewer, workspace } = useSession();
  const { server } = props;
  const [address, setAddress] = useState(addressOf(server));
  const [rows, setRows] = useState(rowsOf(server));
  const { transport, url, command, args } = address;
  const isHttp = transport === 'HTTP';
  const moved = JSON.stringify(address) !== JSON.stringify(addressOf(server));
  const bound = (field: keyof typeof address) => ({
    value: address[field],
    onChange: ({ target }: { target: { value: string } }) =>
      setAddress({ ...address, [field]: target.value }),
  });

  async function save(field: (name: string) => string) {
    const typedArgs = args.split('\n').flatMap((line) => line.trim() || []);
    const place = isHttp
      ? { url, privateNetwork: Boolean(field('privateNetwork')) }
      : { command, args: moved ? typedArgs : server?.args };
    const input = { name: field('name'), ...place };
    const secrets = rows.map(({ name, value }) => ({ name, value: value || null }));
    if (server) await mutate(UpdateMcpServerDocument, { id: server.id, input, secrets });
    else await mutate(AddMcpServerDocument, { workspaceId: workspace.id, input, secrets });
    refresh('McpServers');
    props.onSaved();
  }

  return (
    <Form submitLabel={t('mcp.save')} onSubmit={save}>
      <Field
        label={t('common.name')}
        hint={t('mcp.nameHint')}
        name="name"
        required
        readOnly={Boolean(server?.plugin)}
        defaultValue={server?.name}
      />
      {viewer.instanceAdmin && (
        <SelectField label={t('mcp.transport')} {...bound('transport')}>
          <option value="HTTP">{t('mcp.http')}</option>
          <option value="STDIO">{t('mcp.stdio')}</option>
        </SelectField>
      )}
      {isHttp ? (
        <>
          <Field label="URL" type="url" required placeholder="https://" {...bound('url')} />
          {viewer.instanceAdmin && (
            <Checkbox
              label={t('mcp.allowPrivate')}
              name="privateNetwork"
              defaultChecked={server?.privateNetwork}
            />
          )}
          {!viewer.instanceAdmin && server?.privateNetwork && (
            <Notice bad>{t('mcp.losesPrivate')}</Notice>
          )}
        </>
      ) : (
        <>
          <Field
            label={t('mcp.command')}
            hint={t('mcp.commandHint')}
            required
            {...bound('command')}
          />
          <TextField label={t('mcp.args')} hint={t('mcp.argsHint')} {...bound('args')} />
        </>
      )}
      <SecretFields
        kind={isHttp ? 'header' : 'variable'}
        rows={rows}
        moved={moved}
        onChange={setRows}
      />
    </Form>
  );
}
