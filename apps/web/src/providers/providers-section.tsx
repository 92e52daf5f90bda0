import { useQuery } from '@apollo/client/react';
import { Plug } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { FRESH } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice } from '../design/notice.js';
import { Awaiting, Empty } from '../design/states.js';
import {
  ChooseModelDocument,
  ProvidersDocument,
  type ModelChoiceFragment,
} from '../generated/graphql.js';
import { change } from './change.js';
import { ModelPicker } from './model-picker.js';
import { ProviderCard } from './provider-card.js';
import { ProviderDialog } from './provider-dialog.js';

export default function ProvidersSection() {
  const { t } = useTranslation();
  const query = useQuery(ProvidersDocument, FRESH);
  const [adding, setAdding] = useState(false);
  if (!query.data) return <Awaiting query={query} />;

  const { providers, providerKinds: kinds, modelChoices: choices } = query.data;
  const addButton = (
    <Button look="primary" onClick={() => setAdding(true)}>
      {t('providers.add')}
    </Button>
  );
  return (
    <div className="flex flex-col gap-4">
      {providers.length === 0 ? (
        <Empty icon={Plug} title={t('providers.none')}>
          <p className="mb-4">{t('providers.noneAbout')}</p>
          {addButton}
        </Empty>
      ) : (
        <>
          <Intro about={t('providers.about')}>{addButton}</Intro>
          {providers.map((provider) => (
            <ProviderCard key={provider.id} provider={provider} kinds={kinds} choices={choices} />
          ))}
          <h2 className="mt-4 text-base font-semibold">{t('providers.inUse')}</h2>
          {choices.map((choice) => (
            <Choice key={choice.purpose} {...choice} />
          ))}
        </>
      )}
      {adding && <ProviderDialog kinds={kinds} onClose={() => setAdding(false)} />}
    </div>
  );
}

function Choice({ purpose, chosen, model }: ModelChoiceFragment) {
  const { t } = useTranslation();
  const choose = useAction((id: string) =>
    change(ChooseModelDocument, { purpose, model: id || null }),
  );
  const automatic = t('providers.automatic');
  return (
    <div className="flex max-w-md flex-col gap-2">
      <ModelPicker
        label={t(`providers.purposes.${purpose}`)}
        hint={t(`providers.purposeHints.${purpose}`)}
        none={!chosen && model ? `${automatic} (${model})` : automatic}
        value={chosen}
        onChange={choose.run}
        listedOnly
      />
      <ErrorNotice error={choose.error} />
    </div>
  );
}
