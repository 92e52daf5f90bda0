import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { blob } from 'node:stream/consumers';
import { WaggleError } from '@waggle/contracts';
import type { Session } from '../api/session.js';
import { FileProgressDocument } from '../generated/graphql.js';
import { progress } from '../output.js';
import { withFile } from '../terminal/local-files.js';

/** Reads a file or a pipe, and no further than it takes to know that it is too large. */
function readUpTo(path: string, maxBytes: number): Promise<Blob> {
  return withFile('read', path, async () => {
    const content = await blob(createReadStream(path, { end: maxBytes, highWaterMark: 2 ** 20 }));
    if (content.size <= maxBytes) return content;
    throw new Error(`it has more than ${maxBytes} bytes (WAGGLE_MAX_UPLOAD_BYTES)`);
  });
}

/** Uploads a file and waits until it has been read, so that no question is asked without it. */
export async function attach(session: Session, path: string): Promise<string> {
  const { api, workspaceId, maxUploadBytes } = session;
  const form = new FormData();
  // The name travels in a header, which cannot hold control characters.
  const name = basename(path).replace(/\p{Cc}/gu, '_');
  form.set('file', await readUpTo(path, maxUploadBytes), name);
  progress(`· Reading ${path}`);
  const fileId = await api.upload(`/api/workspaces/${workspaceId}/files`, form);

  for await (const { fileProgress } of api.subscribe(FileProgressDocument, () => ({ fileId }))) {
    const { status, error, scannedPages } = fileProgress;
    if (status === 'FAILED')
      throw new WaggleError('BAD_USER_INPUT', `Cannot read ${path}. ${error}`);
    if (status === 'READY' && scannedPages.length > 0) {
      progress(
        `These pages of ${path} are pictures, and were not read: ${scannedPages.join(', ')}`,
      );
    }
  }
  return fileId;
}
