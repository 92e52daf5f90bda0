import { clsx } from 'clsx';
import { Plus, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../design/button.js';
import { CONTROL } from '../design/form.js';

export interface SecretRow {
  key: number;
  name: string;
  value: string;
  /** Whether the server has it already, with a value or waiting for one. */
  known?: 'stored' | 'unset';
}

export function SecretFields(props: {
  kind: 'header' | 'variable';
  rows: SecretRow[];
  /** The URL or command has changed, so stored values cannot stay. */
  moved: boolean;
  onChange: (rows: SecretRow[]) => void;
}) {
  const { t } = useTranslation();
  const { kind, rows, moved, onChange } = props;
  const edit = (key: number, change: Partial<SecretRow>) =>
    onChange(rows.map((row) => (row.key === key ? { ...row, ...change } : row)));
  const add = () => onChange([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, name: '', value: '' }]);

  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{t(`mcp.${kind}.title`)}</legend>
      {rows.map(({ key, name, value, known }) => (
        <div key={key} className="flex items-center gap-1.5">
          <input
            aria-label={t(`mcp.${kind}.name`)}
            placeholder={kind === 'header' ? 'Authorization' : 'API_KEY'}
            className={clsx(CONTROL, 'min-w-0 flex-1')}
            required
            readOnly={Boolean(known)}
            value={name}
            onChange={({ target }) => edit(key, { name: target.value })}
          />
          <input
            aria-label={t('mcp.value')}
            type="password"
            autoComplete="new-password"
            placeholder={t(known !== 'stored' ? 'mcp.value' : moved ? 'mcp.again' : 'mcp.kept')}
            className={clsx(CONTROL, 'min-w-0 flex-1')}
            required={!known || (known === 'stored' && moved)}
            value={value}
            onChange={({ target }) => edit(key, { value: target.value })}
          />
          <IconButton
            icon={X}
            label={t('mcp.remove')}
            onClick={() => onChange(rows.filter((row) => row.key !== key))}
          />
        </div>
      ))}
      <Button className="self-start" onClick={add}>
        <Plus /> {t(`mcp.${kind}.add`)}
      </Button>
      <p className="text-xs text-muted">{t('mcp.secretsHint')}</p>
    </fieldset>
  );
}
