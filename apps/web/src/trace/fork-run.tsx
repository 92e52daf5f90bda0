import { GitFork } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { mutate, refresh } from '../api/client.js';
import { Button } from '../design/button.js';
import { Dialog } from '../design/dialog.js';
import { Field, Form } from '../design/form.js';
import { ForkRunDocument, type StepFragment } from '../generated/graphql.js';
import { ModelPicker } from '../providers/model-picker.js';
import { useSession } from '../shell/session.js';

export function ForkRun({ runId, step }: { runId: string; step: StepFragment }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);

  async function fork(field: (name: string) => string) {
    const optional = (name: string) => field(name).trim() || undefined;
    const input = { runId, stepId: step.id, text: optional('text'), model: optional('model') };
    const { forkRun } = await mutate(ForkRunDocument, { input });
    refresh('Conversations');
    await navigate(paths.conversation(forkRun.conversationId));
  }

  return (
    <>
      <Button look="quiet" onClick={() => setOpen(true)}>
        <GitFork /> {t('fork.action')}
      </Button>
      {open && (
        <Dialog title={t('fork.title')} onClose={() => setOpen(false)}>
          <Form submitLabel={t('fork.action')} onSubmit={fork}>
            <p className="text-muted">{t('fork.about')}</p>
            <Field name="text" label={t('fork.message')} autoComplete="off" />
            <ModelPicker name="model" label={t('fork.model')} none={t('providers.sameModel')} />
          </Form>
        </Dialog>
      )}
    </>
  );
}
