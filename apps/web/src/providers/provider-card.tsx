import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Notice } from '../design/notice.js';
import {
  RemoveModelDocument,
  RemoveProviderDocument,
  TestModelDocument,
  type ModelChoiceFragment,
  type ProviderFragment,
  type ProviderKindFragment,
  type ProviderModelFragment,
} from '../generated/graphql.js';
import { change } from './change.js';
import { ModelDialog } from './model-dialog.js';
import { ProviderDialog } from './provider-dialog.js';
import { TestButton } from './test-button.js';

interface Props {
  provider: ProviderFragment;
  kinds: ProviderKindFragment[];
  choices: ModelChoiceFragment[];
}

type Editing = 'provider' | { model?: ProviderModelFragment };

export function ProviderCard({ provider, kinds, choices }: Props) {
  const { t } = useTranslation();
  const [editing, setEditing] = useState<Editing>();
  const close = () => setEditing(undefined);
  const { id, name, fromEnvironment } = provider;
  return (
    <section aria-label={name} className="card divide-y overflow-hidden *:px-4 *:py-3">
      <header className="flex flex-wrap items-center gap-y-2 bg-sunken">
        <div className="min-w-0 flex-1 basis-56">
          <h3 className="flex flex-wrap items-center gap-2 font-semibold">
            {name}
            {fromEnvironment && <Badge>{t('providers.fromEnvironment')}</Badge>}
          </h3>
          <p className="text-xs break-all text-muted">
            {provider.baseUrl} · {t(provider.hasKey ? 'providers.hasKey' : 'providers.noKey')}
          </p>
        </div>
        {!fromEnvironment && (
          <div className="flex max-sm:-ml-3 sm:-mr-3">
            <Button look="quiet" onClick={() => setEditing({})}>
              {t('providers.addModel')}
            </Button>
            <Button look="quiet" onClick={() => setEditing('provider')}>
              {t('providers.editShort')}
            </Button>
            <ConfirmButton
              label={t('providers.remove')}
              about={t('providers.removeAbout', { name })}
              onConfirm={() => change(RemoveProviderDocument, { id })}
            />
          </div>
        )}
        {provider.keyUnreadable && (
          <div className="w-full">
            <Notice bad>{t('providers.keyUnreadable')}</Notice>
          </div>
        )}
      </header>
      {provider.models.map((model) => (
        <ModelRow
          key={model.id}
          model={model}
          isDefault={choices.some((each) => each.purpose === 'DEFAULT' && each.model === model.id)}
          // Any edit may outdate the outcome of a test.
          testKey={String(editing === undefined)}
          onEdit={fromEnvironment ? undefined : () => setEditing({ model })}
        />
      ))}
      {provider.models.length === 0 && <p className="text-muted">{t('providers.noModels')}</p>}
      {editing === 'provider' && (
        <ProviderDialog kinds={kinds} provider={provider} onClose={close} />
      )}
      {typeof editing === 'object' && (
        <ModelDialog
          provider={provider}
          kind={kinds.find(({ kind }) => kind === provider.kind)}
          model={editing.model}
          onClose={close}
        />
      )}
    </section>
  );
}

function ModelRow(props: {
  model: ProviderModelFragment;
  isDefault: boolean;
  testKey: string;
  onEdit?: () => void;
}) {
  const { t, i18n } = useTranslation();
  const { id, name, contextTokens, maxOutputTokens, inputPrice, outputPrice, fallback } =
    props.model;
  const number = (value: number) => value.toLocaleString(i18n.language);
  const price = (value: number | null) =>
    value?.toLocaleString(i18n.language, { minimumFractionDigits: 2, maximumFractionDigits: 6 });
  const facts = [
    t('providers.sizes', { window: number(contextTokens), output: number(maxOutputTokens) }),
    inputPrice === null
      ? t('providers.noPrices')
      : t('providers.prices', { input: price(inputPrice), output: price(outputPrice) }),
    fallback && t('providers.fallsBack', { model: fallback }),
  ];
  return (
    <div role="group" aria-label={name} className="flex flex-wrap items-center sm:pr-1!">
      <div className="min-w-0 flex-1 basis-72">
        <p className="flex flex-wrap items-center gap-2 break-all">
          {name}
          {props.isDefault && <Badge tone="accent">{t('providers.isDefault')}</Badge>}
        </p>
        <p className="text-xs text-muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <div className="contents max-sm:*:first:-ml-3">
        <TestButton
          key={props.testKey}
          look="quiet"
          test={async () => (await mutate(TestModelDocument, { id })).testModel}
        />
      </div>
      {props.onEdit && (
        <>
          <Button look="quiet" onClick={props.onEdit}>
            {t('providers.editShort')}
          </Button>
          <ConfirmButton
            label={t('providers.remove')}
            about={t('providers.removeModelAbout', { name })}
            onConfirm={() => change(RemoveModelDocument, { id })}
          />
        </>
      )}
    </div>
  );
}
