import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { refresh } from '../api/client.js';
import { upload } from '../api/upload.js';
import { Button } from '../design/button.js';
import { DialogButton } from '../design/dialog-button.js';
import { Checkbox, Form } from '../design/form.js';
import { useSession } from '../shell/session.js';

/** What the server would leave out anyway, and can be far larger than the skill. */
const NOT_SENT = /(^|\/)(\.|node_modules\/)/;

function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** The server takes one file, so a folder or several files go as a zip. */
export async function asOneFile(files: File[], name = 'skills.zip'): Promise<File> {
  const [first] = files;
  if (first && files.length === 1 && !first.webkitRelativePath) return first;
  const { zipSync } = await import('fflate');
  const entries = files.map(
    async (file) => [pathOf(file), new Uint8Array(await file.arrayBuffer())] as const,
  );
  const zip = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 });
  return new File([new Uint8Array(zip)], name);
}

export function UploadSkills() {
  const { t } = useTranslation();
  return (
    <DialogButton label={t('skills.upload')} title={t('skills.uploadTitle')}>
      {(close) => <UploadForm onDone={close} />}
    </DialogButton>
  );
}

function UploadForm({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const [files, setFiles] = useState<File[]>([]);

  async function send(replace: boolean) {
    if (files.length === 0) throw new Error(t('skills.chooseFirst'));
    const form = new FormData();
    form.set('file', await asOneFile(files));
    await upload(`/api/workspaces/${workspaceId}/skills?replace=${replace}`, form);
    refresh('Skills');
    onDone();
  }

  const [first] = files;
  return (
    <Form submitLabel={t('skills.upload')} onSubmit={(field) => send(Boolean(field('replace')))}>
      <p className="text-muted">{t('skills.uploadAbout')}</p>
      <div className="flex flex-wrap gap-2">
        <Picker label={t('skills.chooseFiles')} onChoose={setFiles} />
        <Picker label={t('skills.chooseFolder')} onChoose={setFiles} folder />
      </div>
      <p role="status" className="wrap-anywhere empty:hidden">
        {first && t('skills.chosen', { count: files.length, name: pathOf(first) })}
      </p>
      <Checkbox name="replace" label={t('skills.replace')} />
    </Form>
  );
}

function Picker(props: { label: string; folder?: boolean; onChoose: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{props.label}</Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(props.folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          props.onChoose([...(target.files ?? [])].filter((file) => !NOT_SENT.test(pathOf(file))));
          target.value = '';
        }}
      />
    </>
  );
}
