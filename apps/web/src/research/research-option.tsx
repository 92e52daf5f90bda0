import { Telescope } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { draftAt, type OptionProps } from '../composer/draft.js';
import { OptionMenu } from '../composer/option-menu.js';
import type { TurnFragment } from '../generated/graphql.js';

const CHOICES = ['AUTO', 'RESEARCH', 'REVIEW'] as const;

export function ResearchOption({ fields, onChange }: OptionProps) {
  const { t } = useTranslation();
  const researching = fields.reviewPlan ? 'REVIEW' : 'RESEARCH';
  return (
    <OptionMenu
      icon={Telescope}
      label={t('research.mode')}
      value={fields.mode === 'RESEARCH' ? researching : 'AUTO'}
      choices={CHOICES.map((value) => ({
        value,
        label: t(`research.modes.${value}`),
        about: t(`research.modesAbout.${value}`),
      }))}
      onChange={(choice) =>
        onChange({
          mode: choice === 'AUTO' ? undefined : 'RESEARCH',
          reviewPlan: choice === 'REVIEW',
        })
      }
    />
  );
}

/** The choice holds for one message. If research asks back, the reply is research too. */
export function useResearchAfterAskingBack(latest: TurnFragment | undefined): void {
  const asking = latest?.research?.phase === 'ASKED_BACK' ? latest : undefined;
  const { id, conversationId } = asking ?? {};
  useEffect(() => {
    if (conversationId) draftAt(conversationId).choose({ mode: 'RESEARCH' });
  }, [id, conversationId]);
}
