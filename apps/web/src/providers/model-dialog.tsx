import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { Dialog } from '../design/dialog.js';
import { Form } from '../design/form.js';
import {
  AddModelDocument,
  TestProviderDocument,
  UpdateModelDocument,
  type ProviderFragment,
  type ProviderKindFragment,
  type ProviderModelFragment,
} from '../generated/graphql.js';
import { change } from './change.js';
import { LimitFields, modelInputOf, ModelNameField } from './model-fields.js';
import { ModelPicker } from './model-picker.js';
import { TestButton } from './test-button.js';

/** Edits the model, or without one adds another. */
export function ModelDialog(props: {
  provider: ProviderFragment;
  kind?: ProviderKindFragment;
  model?: ProviderModelFragment;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const { provider, model } = props;
  const [edits, setEdits] = useState(0);

  async function save(field: (name: string) => string) {
    const variables = { providerId: provider.id, input: modelInputOf(field) };
    await (model ? change(UpdateModelDocument, variables) : change(AddModelDocument, variables));
    props.onClose();
  }

  async function test(field: (name: string) => string) {
    const { id, name, kind, baseUrl } = provider;
    const variables = { id, input: { name, kind, baseUrl }, model: field('model') };
    return (await mutate(TestProviderDocument, variables)).testProvider;
  }

  return (
    <Dialog title={t(model ? 'providers.editModel' : 'providers.addModel')} onClose={props.onClose}>
      <Form submitLabel={t('providers.save')} onSubmit={save}>
        <div onChange={() => setEdits(edits + 1)}>
          <ModelNameField defaultValue={model?.name} readOnly={!!model} />
        </div>
        <LimitFields kind={props.kind} model={model} />
        <ModelPicker
          name="fallback"
          label={t('providers.fallback')}
          hint={t('providers.fallbackHint')}
          none={t('providers.noFallback')}
          defaultValue={model?.fallback}
          except={model?.id}
        />
        <div className="flex flex-wrap">
          <TestButton key={edits} test={test} />
        </div>
      </Form>
    </Dialog>
  );
}
