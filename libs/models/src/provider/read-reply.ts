import { StringDecoder } from 'node:string_decoder';
import { chunkReader, tooLarge } from './chunks.js';
import type { StreamedResponse } from './client.js';
import { ConnectionFault } from './failures.js';
import type { ReplyDraft } from './reply.js';

/** How long a finished response may stay open, in the hope of using its connection again. */
const LINGER_MS = 1000;

/**
 * Pours a response into a draft, until the stream ends. `onTokens` is called whenever the draft
 * grew. Events are used in place of async iteration, which would cost promises for each token.
 */
export function readReply(
  { stream, contentType }: StreamedResponse,
  draft: ReplyDraft,
  maxChars: number,
  onTokens: () => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let settled = false;

    function attempt(step: () => boolean): void {
      if (settled) return;
      try {
        settled = step();
        if (settled) resolve();
      } catch (error) {
        settled = true;
        stream.destroy();
        reject(error instanceof Error ? error : new Error(String(error)));
      }
    }

    function linger(): void {
      const timer = setTimeout(() => stream.destroy(), LINGER_MS).unref();
      stream.once('close', () => clearTimeout(timer));
    }

    const decoder = new StringDecoder();
    const reader = chunkReader(contentType, maxChars, (chunk) => {
      draft.add(chunk);
      if (draft.size > maxChars) throw tooLarge(maxChars);
    });

    stream.on('data', (bytes: Buffer) =>
      attempt(() => {
        const before = draft.size;
        const done = reader.feed(decoder.write(bytes));
        if (done) linger();
        else if (draft.size > before) onTokens();
        return done;
      }),
    );
    stream.on('end', () =>
      attempt(() => {
        reader.end();
        return true;
      }),
    );
    stream.on('error', (cause) =>
      attempt(() => {
        // After the finish reason only the usage can be missing.
        if (draft.finishReason) return true;
        throw new ConnectionFault('Cut off', { cause });
      }),
    );
  });
}
