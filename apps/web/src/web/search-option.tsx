import { Globe } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { OptionProps } from '../composer/draft.js';
import { OptionMenu } from '../composer/option-menu.js';

const MODES = ['AUTO', 'FORCE', 'OFF'] as const;

export function SearchOption({ fields, onChange }: OptionProps) {
  const { t } = useTranslation();
  return (
    <OptionMenu
      icon={Globe}
      label={t('web.search')}
      value={fields.search ?? 'AUTO'}
      choices={MODES.map((value) => ({
        value,
        label: t(`web.modes.${value}`),
        about: t(`web.modesAbout.${value}`),
      }))}
      onChange={(search) => onChange({ search })}
    />
  );
}
