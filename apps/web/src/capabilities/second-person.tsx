import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Intro } from '../admin/intro.js';
import { mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { OneOf } from '../design/choices.js';
import { ErrorNotice } from '../design/notice.js';
import { SetSecondPersonDocument, type SecondPerson } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

const RULES: SecondPerson[] = ['NEVER', 'HIGH_RISK', 'ALWAYS'];

export function SecondPersonChoice(props: { rule: SecondPerson }) {
  const { t } = useTranslation();
  const { id: workspaceId, role } = useSession().workspace;
  const [rule, setRule] = useState(props.rule);
  const [saved, setSaved] = useState<SecondPerson>();
  const save = useAction(async () => {
    await mutate(SetSecondPersonDocument, { workspaceId, rule });
    setSaved(rule);
  });
  return (
    <>
      <Intro about={t('capabilities.approvals.about')} />
      <fieldset disabled={role !== 'ADMIN'}>
        <OneOf
          legend={t('capabilities.approvals.secondPerson')}
          hint={t('capabilities.approvals.hint')}
          choices={RULES.map((value) => ({
            value,
            label: t(`capabilities.approvals.rules.${value}`),
            about: t(`capabilities.approvals.ruleHints.${value}`),
          }))}
          value={rule}
          onChange={setRule}
        />
      </fieldset>
      <ErrorNotice error={save.error} />
      {role === 'ADMIN' && (
        <div className="flex items-center gap-3">
          <Button
            look="primary"
            disabled={save.busy || rule === (saved ?? props.rule)}
            onClick={() => save.run()}
          >
            {t('members.save')}
          </Button>
          <p role="status" className="text-muted">
            {rule === saved && t('capabilities.approvals.saved')}
          </p>
        </div>
      )}
    </>
  );
}
