import type { IncomingMessage } from 'node:http';
import { finished, type Readable } from 'node:stream';
import { PayloadTooLargeException } from '@nestjs/common';
import { messageOf, WaggleError } from '@waggle/contracts';
import busboy, { type Busboy } from 'busboy';

/** Room for the form around the file. */
const FORM_BYTES = 64 * 1024;

export interface IncomingFile {
  name: string;
  /** Ends only once the whole form has arrived and proved sound. Otherwise it throws. */
  content: AsyncIterable<Uint8Array>;
}

function badForm(fault: string): WaggleError {
  return new WaggleError(
    'BAD_USER_INPUT',
    `${fault.replace(/\.$/, '')}. Send one file as the multipart/form-data field "file".`,
  );
}

function tooLarge(maxBytes: number, setting: string): Error {
  const limit = maxBytes % 2 ** 20 === 0 ? `${maxBytes / 2 ** 20} MB` : `${maxBytes} bytes`;
  return new PayloadTooLargeException(
    `The file is larger than ${limit}. Split it, or raise ${setting}.`,
  );
}

function openForm({ headers }: IncomingMessage, maxBytes: number, setting: string): Busboy {
  if (Number(headers['content-length']) > maxBytes + FORM_BYTES) throw tooLarge(maxBytes, setting);
  try {
    // Busboy reports a file that reaches its limit, so one of exactly `maxBytes` needs one more.
    const limits = { fileSize: maxBytes + 1, fields: 0 };
    return busboy({ headers, limits, defParamCharset: 'utf8' });
  } catch (error) {
    throw badForm(messageOf(error));
  }
}

/** The one file of a multipart request, as soon as it starts to arrive. */
export async function receiveFile(
  request: IncomingMessage,
  maxBytes: number,
  setting = 'WAGGLE_MAX_UPLOAD_BYTES',
): Promise<IncomingFile> {
  const form = openForm(request, maxBytes, setting);
  let refusal: Error | undefined;
  const refuse = (error: Error) => {
    refusal ??= error;
    // Busboy must not be destroyed from inside one of its own events.
    process.nextTick(() => form.destroy(error));
  };
  const outcome = new Promise<void>((resolve) =>
    finished(form, (error) => {
      if (error) refusal ??= badForm(error.message);
      request.unpipe(form).resume();
      resolve();
    }),
  );

  async function* contentOf(file: Readable): AsyncGenerator<Uint8Array> {
    try {
      yield* file;
      await outcome;
    } catch (error) {
      refusal ??= badForm(messageOf(error));
    }
    if (refusal) throw refusal;
  }

  finished(request, (error) => error && refuse(badForm('The upload broke off')));
  request.pipe(form);
  return new Promise((resolve, reject) => {
    let files = 0;
    form.on('file', (field, file, { filename }) => {
      file.on('error', () => undefined); // `contentOf` reports it, but may not be reading yet.
      file.on('limit', () => refuse(tooLarge(maxBytes, setting)));
      if (++files > 1) return refuse(badForm('The form holds more than one file'));
      if (field !== 'file') return refuse(badForm('The file is in another field'));
      resolve({ name: filename ?? '', content: contentOf(file) });
    });
    void outcome.then(() => reject(refusal ?? badForm('The form holds no file')));
  });
}
