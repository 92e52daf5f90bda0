import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { mutate } from '../api/client.js';
import { DialogButton } from '../design/dialog-button.js';
import { Field, Form } from '../design/form.js';
import { SelectField } from '../design/select-field.js';
import { CreateSkillDocument, type SkillMode } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { useSkillPaths } from './use-skills.js';

const MODES: SkillMode[] = ['INSTRUCTIONS', 'BUILTIN_TOOL', 'DETERMINISTIC', 'GENERATED'];

export function NewSkill() {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const paths = useSkillPaths();
  const navigate = useNavigate();
  const [mode, setMode] = useState<SkillMode>('INSTRUCTIONS');

  async function create(name: string) {
    const { createSkill } = await mutate(CreateSkillDocument, { workspaceId, name, mode });
    await navigate(paths.own(createSkill.name));
  }

  return (
    <DialogButton label={t('skills.new')} look="primary">
      {() => (
        <Form submitLabel={t('common.create')} onSubmit={(field) => create(field('name'))}>
          <Field name="name" required label={t('common.name')} hint={t('skills.nameHint')} />
          <SelectField
            label={t('skills.mode')}
            hint={t(`skills.modeHints.${mode}`)}
            value={mode}
            onChange={(event) => setMode(event.target.value as SkillMode)}
          >
            {MODES.map((each) => (
              <option key={each} value={each}>
                {t(`skills.modes.${each}`)}
              </option>
            ))}
          </SelectField>
        </Form>
      )}
    </DialogButton>
  );
}
