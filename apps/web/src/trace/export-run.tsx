import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../design/button.js';
import { Dialog } from '../design/dialog.js';

export function ExportRun({ runId }: { runId: string }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Download} label={t('transfer.export')} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t('transfer.export')} onClose={() => setOpen(false)}>
          <p className="mb-4">{t('transfer.exportAbout')}</p>
          <Button asChild look="primary">
            <a href={`/api/runs/${runId}/export`} download onClick={() => setOpen(false)}>
              {t('transfer.download')}
            </a>
          </Button>
        </Dialog>
      )}
    </>
  );
}
