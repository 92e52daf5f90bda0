import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../design/button.js';
import { CONTROL } from '../design/form.js';
import { EXACT_TEXT } from '../providers/model-fields.js';

export interface SecretRow {
  name: string;
  value: string;
  stored?: boolean;
}

export function SecretFields(props: { rows: SecretRow[]; onChange: (rows: SecretRow[]) => void }) {
  const { t } = useTranslation();
  const { rows, onChange } = props;
  const control = clsx(CONTROL, 'min-w-0 flex-1');
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 font-medium">{t('commands.secrets')}</legend>
      {rows.map((row, index) => (
        <div key={index} className="flex items-center gap-2">
          <input
            aria-label={t('commands.secretName')}
            placeholder="API_TOKEN"
            className={control}
            value={row.name}
            readOnly={row.stored}
            onChange={({ target }) => onChange(rows.with(index, { ...row, name: target.value }))}
            required
            {...EXACT_TEXT}
          />
          <input
            aria-label={t('commands.secretValue')}
            placeholder={t(row.stored ? 'commands.stored' : 'commands.secretValue')}
            type="password"
            // Anything else lets a browser fill in the admin's own password.
            autoComplete="new-password"
            className={control}
            value={row.value}
            onChange={({ target }) => onChange(rows.with(index, { ...row, value: target.value }))}
            onPaste={(event) => {
              // The field would drop the line breaks of a key.
              const value = event.clipboardData.getData('text').trim().replaceAll('\r\n', '\n');
              if (!value.includes('\n')) return;
              event.preventDefault();
              onChange(rows.with(index, { ...row, value }));
            }}
            required={!row.stored}
          />
          <IconButton
            icon={X}
            label={t('commands.removeSecret')}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <p className="text-xs text-muted">{t('commands.secretsHint')}</p>
      <Button className="self-start" onClick={() => onChange([...rows, { name: '', value: '' }])}>
        {t('commands.addSecret')}
      </Button>
    </fieldset>
  );
}
