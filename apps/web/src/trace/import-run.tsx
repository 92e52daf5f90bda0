import { Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { refresh } from '../api/client.js';
import { upload } from '../api/upload.js';
import { Button } from '../design/button.js';
import { Dialog } from '../design/dialog.js';
import { Field, Form } from '../design/form.js';
import { useSession } from '../shell/session.js';

export function ImportRun() {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  async function send() {
    const file = picker.current?.files?.[0];
    if (!file) return;
    const runId = await upload(`/api/workspaces/${workspace.id}/runs`, file);
    refresh('Conversations');
    await navigate(paths.trace(runId));
  }

  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> {t('transfer.import')}
      </Button>
      {open && (
        <Dialog title={t('transfer.importTitle')} onClose={() => setOpen(false)}>
          <Form submitLabel={t('transfer.import')} onSubmit={send}>
            <Field
              ref={picker}
              type="file"
              accept=".json"
              required
              label={t('transfer.file')}
              hint={t('transfer.importAbout')}
              className="w-full text-muted file:mr-3 file:h-8 file:rounded-lg file:bg-tint file:px-3 file:font-medium file:text-ink"
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
