import { buffer } from 'node:stream/consumers';
import { openText, Unreadable } from '@waggle/knowledge';
import type { Entry, Files } from './folder.js';
import { holdsPrivateKey } from './secrets.js';

/** A file's text as it is written, whatever its format: what an edit works on. */
export async function sourceText(
  folder: Files,
  file: Entry,
  maxBytes: number,
  refuse: (cause: string) => Error,
) {
  if (file.stats.size > maxBytes) {
    throw refuse(`it is larger than ${maxBytes} bytes (WAGGLE_EDIT_MAX_BYTES).`);
  }
  const source = await openText(await buffer(await folder.open(file))).catch((error: unknown) => {
    throw error instanceof Unreadable ? refuse('it holds binary data, not text.') : error;
  });
  if (holdsPrivateKey(source.text)) throw refuse('it holds a private key.');
  return source;
}
