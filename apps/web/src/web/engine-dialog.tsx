import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { Dialog } from '../design/dialog.js';
import { Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import {
  SaveSearchEngineDocument,
  TestSearchEngineDraftDocument,
  type SearchEngineFragment,
} from '../generated/graphql.js';
import { EXACT_TEXT } from '../providers/model-fields.js';
import { TestButton } from '../providers/test-button.js';
import { change } from './change.js';

type Fields = (name: string) => string;

export function EngineDialog(props: { engine: SearchEngineFragment; onClose: () => void }) {
  const { t } = useTranslation();
  const { kind, label, baseUrl, needsKey, hasKey, keyUnreadable, options } = props.engine;
  const [edits, setEdits] = useState(0);
  const keepsKey = hasKey && !keyUnreadable;
  const optionNames: Record<string, string> = t('web.options', { returnObjects: true });

  /** A blank key keeps the stored one. */
  const variablesOf = (field: Fields) => ({
    input: {
      kind,
      baseUrl: field('baseUrl'),
      options: options.map(({ name }) => ({ name, value: field(name) })),
    },
    apiKey: needsKey ? field('apiKey').trim() || undefined : '',
  });

  async function save(field: Fields) {
    await change(SaveSearchEngineDocument, variablesOf(field));
    props.onClose();
  }

  async function test(field: Fields) {
    return (await mutate(TestSearchEngineDraftDocument, variablesOf(field))).testSearchEngineDraft;
  }

  return (
    <Dialog title={label} onClose={props.onClose}>
      <Form submitLabel={t('providers.save')} onSubmit={save}>
        <div className="flex flex-col gap-4" onChange={() => setEdits(edits + 1)}>
          <Field
            name="baseUrl"
            inputMode="url"
            label={t('providers.baseUrl')}
            placeholder="https://search.example.com"
            defaultValue={baseUrl ?? ''}
            required
            {...EXACT_TEXT}
          />
          {needsKey && (
            <Field
              name="apiKey"
              type="password"
              autoComplete="new-password"
              label={t('providers.key')}
              hint={t(keepsKey ? 'web.keyKept' : 'providers.keyHint')}
              required={!keepsKey}
            />
          )}
          {options.map(({ name, value, choices }) => {
            const field = { name, label: optionNames[name] ?? name, defaultValue: value };
            if (!choices) return <Field key={name} {...field} {...EXACT_TEXT} />;
            return (
              <SelectField key={name} {...field}>
                {choices.map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </SelectField>
            );
          })}
        </div>
        <div className="flex flex-wrap">
          <TestButton key={edits} answered="web.answered" test={test} />
        </div>
      </Form>
    </Dialog>
  );
}
