import { useTranslation } from 'react-i18next';
import { Field } from '../design/form.js';
import type {
  ModelInput,
  ProviderKindFragment,
  ProviderModelFragment,
} from '../generated/graphql.js';

const PRICES = ['inputPrice', 'cachedInputPrice', 'outputPrice'] as const;

export const EXACT_TEXT = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

/** A field that is blank, or not in the form, takes its default. */
export function modelInputOf(field: (name: string) => string): ModelInput {
  const number = (name: string) => (field(name) ? Number(field(name)) : undefined);
  return {
    name: field('model'),
    contextTokens: number('contextTokens'),
    maxOutputTokens: number('maxOutputTokens'),
    inputPrice: number('inputPrice'),
    cachedInputPrice: number('cachedInputPrice'),
    outputPrice: number('outputPrice'),
    fallback: field('fallback') || undefined,
  };
}

export function ModelNameField(props: { defaultValue?: string | null; readOnly?: boolean }) {
  const { t } = useTranslation();
  return (
    <Field
      name="model"
      label={t('providers.modelName')}
      hint={t('providers.modelNameHint')}
      defaultValue={props.defaultValue ?? ''}
      readOnly={props.readOnly}
      required
      {...EXACT_TEXT}
    />
  );
}

export function LimitFields(props: { kind?: ProviderKindFragment; model?: ProviderModelFragment }) {
  const { t } = useTranslation();
  const { kind, model } = props;
  // A price that only follows the input price stays blank, so that it goes on following it.
  const cachedInputPrice =
    model?.cachedInputPrice === model?.inputPrice ? null : model?.cachedInputPrice;
  const prices = { ...model, cachedInputPrice };
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field
          name="contextTokens"
          type="number"
          label={t('providers.contextTokens')}
          hint={t('providers.inTokens')}
          placeholder={kind && String(kind.contextTokens)}
          defaultValue={model?.contextTokens}
        />
        <Field
          name="maxOutputTokens"
          type="number"
          label={t('providers.maxOutputTokens')}
          hint={t('providers.inTokens')}
          placeholder={t('providers.automatic')}
          defaultValue={model?.maxOutputTokens}
        />
      </div>
      <div className="grid grid-cols-3 items-end gap-x-3 gap-y-1.5">
        {PRICES.map((name) => (
          <Field
            key={name}
            name={name}
            type="number"
            min={0}
            step="any"
            label={t(`providers.${name}`)}
            defaultValue={prices[name] ?? ''}
          />
        ))}
        <p className="col-span-3 text-xs text-muted">{t('providers.pricesHint')}</p>
      </div>
    </>
  );
}
