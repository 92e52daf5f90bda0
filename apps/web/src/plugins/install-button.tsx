import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { refresh } from '../api/client.js';
import { upload } from '../api/upload.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { ErrorNotice } from '../design/notice.js';
import { Spinner } from '../design/states.js';
import { useSession } from '../shell/session.js';
import { asOneFile } from '../skills/upload-skills.js';

/** The server leaves them out too. These are large or private, and so are not even sent. */
const UNSENT = /\/\.(git|env[^/]*)(\/|$)/;

export function InstallButton({ replace = false }: { replace?: boolean }) {
  const { t } = useTranslation();
  const label = t(replace ? 'plugins.update' : 'plugins.install');
  return (
    <DialogButton label={label} look={replace ? 'quiet' : 'primary'}>
      {(close) => <Chooser replace={replace} onDone={close} />}
    </DialogButton>
  );
}

function Chooser({ replace, onDone }: { replace: boolean; onDone: () => void }) {
  const { t } = useTranslation();
  const { workspace } = useSession();
  const input = useRef<HTMLInputElement>(null);
  const send = useAction(async (files: File[]) => {
    const sent = files.filter((file) => !UNSENT.test(file.webkitRelativePath));
    if (sent.length === 0) return;
    const form = new FormData();
    form.set('file', await asOneFile(sent, 'plugin.zip'));
    await upload(`/api/workspaces/${workspace.id}/plugins?replace=${replace}`, form);
    refresh('Plugins');
    onDone();
  });
  function choose(folder: boolean) {
    if (!input.current) return;
    input.current.webkitdirectory = folder;
    input.current.accept = folder ? '' : '.zip';
    input.current.value = '';
    input.current.click();
  }

  return (
    <div className="flex flex-col gap-4">
      <p>{t(replace ? 'plugins.updateAbout' : 'plugins.installAbout')}</p>
      <p className="text-muted">{t('plugins.trust')}</p>
      <ErrorNotice error={send.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button disabled={send.busy} onClick={() => choose(true)}>
          {t('plugins.chooseFolder')}
        </Button>
        <Button disabled={send.busy} onClick={() => choose(false)}>
          {t('plugins.chooseZip')}
        </Button>
        {send.busy && <Spinner />}
      </div>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => send.run([...(target.files ?? [])])}
      />
    </div>
  );
}
