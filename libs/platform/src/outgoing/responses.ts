import { messageOf } from '@waggle/contracts';

/** The body after decompression, or nothing as soon as it is past the limit. */
export async function readUpTo({ body }: Response, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Why `fetch` failed: its own message only says that it did. */
export function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return messageOf(cause) || String((cause as NodeJS.ErrnoException).code);
}
