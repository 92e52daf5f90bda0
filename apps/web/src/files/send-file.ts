import { t } from 'i18next';
import { upload } from '../api/upload.js';
import { formatBytes } from '../i18n/format.js';
import type { Session } from '../shell/session.js';

/** Gives the upload's id, once it is stored. */
export async function sendFile(
  { workspace, instance: { maxUploadBytes } }: Session,
  file: File,
  onProgress: (share: number) => void,
): Promise<string> {
  if (file.size > maxUploadBytes) {
    throw new Error(t('composer.tooLarge', { limit: formatBytes(maxUploadBytes) }));
  }
  const body = new FormData();
  body.append('file', file);
  return upload(`/api/workspaces/${workspace.id}/files`, body, { onProgress });
}
