import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { Dialog } from '../design/dialog.js';
import { Checkbox, Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import {
  AddProviderDocument,
  TestProviderDocument,
  UpdateProviderDocument,
  type ProviderFragment,
  type ProviderKindFragment,
} from '../generated/graphql.js';
import { change } from './change.js';
import { EXACT_TEXT, LimitFields, modelInputOf, ModelNameField } from './model-fields.js';
import { TestButton } from './test-button.js';

type Fields = (name: string) => string;

/** A blank key keeps the stored one; the API takes an empty one to mean none. */
function providerOf(field: Fields) {
  return {
    input: { name: field('name'), kind: field('kind'), baseUrl: field('baseUrl') },
    apiKey: field('apiKey').trim() || (field('noKey') ? '' : undefined),
  };
}

/** Edits the provider, or without one adds a provider and its first model. */
export function ProviderDialog(props: {
  kinds: ProviderKindFragment[];
  provider?: ProviderFragment;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const { kinds, provider } = props;
  const [kindName, setKindName] = useState(provider?.kind ?? kinds[0]?.kind);
  const [edits, setEdits] = useState(0);
  const kind = kinds.find((each) => each.kind === kindName);
  const savedModel = provider?.models[0]?.name;
  const keepsKey = provider?.hasKey && !provider.keyUnreadable;
  const keyHint = keepsKey ? 'keyKept' : kind?.needsKey ? 'keyHint' : 'keyOptional';
  /** A new provider's fields start afresh with each kind. */
  const start = provider ?? { name: kind?.label, baseUrl: kind?.baseUrl };

  async function save(field: Fields) {
    await (provider
      ? change(UpdateProviderDocument, { id: provider.id, ...providerOf(field) })
      : change(AddProviderDocument, { ...providerOf(field), model: modelInputOf(field) }));
    props.onClose();
  }

  async function test(field: Fields) {
    const variables = {
      id: provider?.id,
      ...providerOf(field),
      model: savedModel ?? field('model'),
    };
    return (await mutate(TestProviderDocument, variables)).testProvider;
  }

  return (
    <Dialog title={t(provider ? 'providers.edit' : 'providers.add')} onClose={props.onClose}>
      <Form submitLabel={t('providers.save')} onSubmit={save}>
        <div className="flex flex-col gap-4" onChange={() => setEdits(edits + 1)}>
          <SelectField
            name="kind"
            label={t('providers.kind')}
            value={kindName}
            onChange={({ target }) => setKindName(target.value)}
          >
            {kinds.map((each) => (
              <option key={each.kind} value={each.kind}>
                {each.kind === 'compatible' ? t('providers.compatible') : each.label}
              </option>
            ))}
          </SelectField>
          <div key={provider?.id ?? kindName} className="flex flex-col gap-4">
            <Field
              name="name"
              label={t('common.name')}
              defaultValue={start.name}
              autoComplete="off"
              required
            />
            <Field
              name="baseUrl"
              inputMode="url"
              label={t('providers.baseUrl')}
              placeholder="https://example.com/v1"
              defaultValue={start.baseUrl ?? ''}
              required
              {...EXACT_TEXT}
            />
            <Field
              name="apiKey"
              type="password"
              // Anything else lets a browser fill in the admin's own password.
              autoComplete="new-password"
              label={t('providers.key')}
              hint={t(`providers.${keyHint}`)}
            />
            {provider?.hasKey && <Checkbox name="noKey" label={t('providers.removeKey')} />}
            {!provider && <ModelNameField defaultValue={kind?.defaultModel} />}
          </div>
        </div>
        {!provider && (
          <details>
            <summary className="cursor-pointer text-muted hover:text-ink">
              {t('providers.limits')}
            </summary>
            <div className="flex flex-col gap-4 pt-3">
              <LimitFields kind={kind} />
            </div>
          </details>
        )}
        {(!provider || savedModel) && (
          <div className="flex flex-wrap">
            <TestButton key={edits} test={test} />
          </div>
        )}
      </Form>
    </Dialog>
  );
}
