import { useQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Field } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import { SelectField } from '../design/select-field.js';
import { ModelsDocument } from '../generated/graphql.js';

/** No model's id holds a space. */
const TYPED = ' ';

interface Props {
  label: string;
  hint?: string;
  /** What it means to choose none, whose value is the empty string. */
  none: string;
  /** Within a `Form`, give `name` and `defaultValue`; elsewhere `value` and `onChange`. */
  name?: string;
  defaultValue?: string | null;
  value?: string | null;
  onChange?: (id: string) => void;
  /** A model that is not on offer. */
  except?: string;
  /** Leaves out the choice to type a name. */
  listedOnly?: boolean;
}

/** Chooses a model's id. */
export function ModelPicker(props: Props) {
  const { t } = useTranslation();
  const query = useQuery(ModelsDocument, FRESH);
  const [own, setOwn] = useState(props.defaultValue ?? '');
  const [typing, setTyping] = useState(false);
  const value = props.value === undefined ? own : (props.value ?? '');
  const models = query.data?.models ?? [];
  // The environment's provider, whose models have plain ids, takes names that it does not list.
  const canType = !props.listedOnly && models.some(({ id }) => !id.includes('::'));
  const unlisted = value && !typing && !models.some(({ id }) => id === value);

  function change(id: string) {
    setOwn(id);
    props.onChange?.(id);
  }

  return (
    <div className="flex min-w-0 flex-col gap-3">
      <input type="hidden" name={props.name} value={value} />
      <SelectField
        label={props.label}
        hint={props.hint}
        value={typing ? TYPED : value}
        onChange={({ target }) => {
          setTyping(target.value === TYPED);
          change(target.value.trim());
        }}
      >
        <option value="">{props.none}</option>
        {unlisted && <option value={value}>{value}</option>}
        {models
          .filter(({ id }) => id !== props.except)
          .map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        {canType && <option value={TYPED}>{t('providers.typeName')}</option>}
      </SelectField>
      {typing && (
        <Field
          label={t('providers.modelName')}
          hint={t('providers.typeNameHint')}
          value={value}
          onChange={({ target }) => change(target.value.trim())}
          required
        />
      )}
      <ErrorNotice error={query.error} retry={query.refetch} />
    </div>
  );
}
