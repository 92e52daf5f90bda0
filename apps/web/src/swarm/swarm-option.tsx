import { useQuery } from '@apollo/client/react';
import { Network } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { OptionProps } from '../composer/draft.js';
import { OptionMenu } from '../composer/option-menu.js';
import { SwarmModeDocument } from '../generated/graphql.js';
import { MODES, setMode } from './set-mode.js';

export function SwarmOption(props: OptionProps) {
  const { t } = useTranslation();
  const { conversationId: id, fields, attempt } = props;
  const stored = useQuery(SwarmModeDocument, { variables: { id: id ?? '' }, skip: !id }).data;
  return (
    <OptionMenu
      icon={Network}
      label={t('swarm.label')}
      value={(id ? stored?.conversation.swarm : fields.swarm) ?? 'OFF'}
      choices={MODES.map((value) => ({
        value,
        label: t(`swarm.modes.${value}`),
        about: t(`swarm.modesAbout.${value}`),
      }))}
      onChange={(mode) => attempt(() => setMode(props, mode))}
    />
  );
}
