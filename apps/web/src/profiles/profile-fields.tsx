import { useTranslation } from 'react-i18next';
import { OneOf } from '../design/choices.js';
import { Checkbox, Field } from '../design/form.js';
import { TextField } from '../design/text-field.js';
import { ModelPicker } from '../providers/model-picker.js';
import { MAX_TEXT_CHARS, TEXTS, type ProfileValues } from './content.js';
import { JobField } from './job-field.js';

const MODES = ['APPEND', 'REPLACE'] as const;

export function ProfileFields(props: {
  values: ProfileValues;
  onChange: (change: Partial<ProfileValues>) => void;
}) {
  const { t } = useTranslation();
  const { values, onChange } = props;
  const typed = (field: 'name' | 'description' | 'skills' | (typeof TEXTS)[number]) => ({
    label: t(`profiles.fields.${field}`),
    hint: t(`profiles.hints.${field}`),
    value: values[field],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [field]: target.value }),
  });
  return (
    <>
      <div className="grid gap-5 sm:grid-cols-2">
        <Field {...typed('name')} required />
        <Field {...typed('description')} />
        <JobField value={values.job} onChange={(job) => onChange({ job })} />
        <ModelPicker
          label={t('profiles.fields.model')}
          none={t('profiles.defaultModel')}
          value={values.model}
          onChange={(model) => onChange({ model })}
        />
      </div>
      {TEXTS.map((text) => (
        <TextField key={text} {...typed(text)} limit={MAX_TEXT_CHARS} />
      ))}
      <OneOf
        legend={t('profiles.fields.promptMode')}
        choices={MODES.map((value) => ({
          value,
          label: t(`profiles.modes.${value}`),
          about: t(`profiles.modeHints.${value}`),
        }))}
        value={values.promptMode}
        onChange={(promptMode) => onChange({ promptMode })}
      />
      <Checkbox
        label={t('profiles.allSkills')}
        checked={values.allSkills}
        onChange={({ target }) => onChange({ allSkills: target.checked })}
      />
      {!values.allSkills && <TextField {...typed('skills')} />}
    </>
  );
}
