import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { client, mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { ErrorNotice } from '../design/notice.js';
import {
  AddToLibraryDocument,
  DeleteFileDocument,
  DeleteFileVersionDocument,
  RemoveFromLibraryDocument,
  ReplaceLibraryFileDocument,
  type FileDetailsQuery,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { PickFiles } from './pick-files.js';
import { sendFile } from './send-file.js';

export function FileActions({ file }: FileDetailsQuery) {
  const { t } = useTranslation();
  const session = useSession();
  const navigate = useNavigate();
  const [sent, setSent] = useState(0);
  const { id, libraryName, version, mayChange } = file;
  const name = libraryName ?? file.name;
  const mayAdd = !libraryName && file.status !== 'FAILED' && session.workspace.role !== 'VIEWER';

  const replace = useAction(async ([next]: File[]) => {
    if (!next) return;
    const withFileId = await sendFile(session, next, setSent);
    await mutate(ReplaceLibraryFileDocument, { fileId: id, withFileId });
    await navigate(session.paths.file(withFileId));
  });

  /** Runs that were looked at hold the file's passages, so the cache forgets them too. */
  async function leave(change: Promise<unknown>): Promise<void> {
    await change;
    await navigate(session.paths.library);
    for (const key of Object.keys(client.cache.extract() as object)) {
      if (/^(File|Run):/.test(key)) client.cache.evict({ id: key, broadcast: false });
    }
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button asChild>
          <a href={`/api/files/${id}`} download>
            <Download /> {t('files.download')}
          </a>
        </Button>
        {mayChange && mayAdd && (
          <ConfirmButton
            look="plain"
            label={t('files.add')}
            about={t('files.addAbout', { name })}
            onConfirm={() =>
              mutate(AddToLibraryDocument, { fileId: id }).then(() => refresh('FileDetails'))
            }
          />
        )}
        {mayChange && libraryName && (
          <>
            <PickFiles disabled={replace.busy} onPick={replace.run}>
              {replace.busy
                ? t('composer.file.UPLOADING', { percent: Math.round(sent * 100) })
                : t('files.replace')}
            </PickFiles>
            <ConfirmButton
              label={t('files.remove')}
              about={t('files.removeAbout')}
              onConfirm={() => leave(mutate(RemoveFromLibraryDocument, { fileId: id }))}
            />
          </>
        )}
        {mayChange && file.versions.length > 1 && (
          <ConfirmButton
            label={t('files.deleteVersion')}
            about={t('files.deleteVersionAbout', { version })}
            onConfirm={() => leave(mutate(DeleteFileVersionDocument, { id }))}
          />
        )}
        {mayChange && (
          <ConfirmButton
            label={t('files.delete')}
            about={t('files.deleteAbout', { name })}
            onConfirm={() => leave(mutate(DeleteFileDocument, { id }))}
          />
        )}
      </div>
      <ErrorNotice error={replace.error} />
    </>
  );
}
