import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { write } from '../output.js';
import { withFile } from '../terminal/local-files.js';
import type { Api } from './api.js';

/** Leaves no part of a download behind, which could pass for the whole. */
async function save(bytes: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  const file = await withFile('write', path, () => open(path, 'wx', 0o600));
  try {
    await withFile('write', path, () => pipeline(bytes, file.createWriteStream()));
  } catch (error) {
    await rm(path);
    throw error;
  }
}

/** Into a new file, or else to standard output. */
export async function download(api: Api, route: string, output?: string): Promise<void> {
  await api.transport.send(route, {}, async ({ body }) => {
    if (!body) throw new SyntaxError('No body');
    if (output !== undefined) return save(body, output);
    if (!process.stdout.isTTY) return pipeline(body, process.stdout, { end: false });
    for await (const text of body.pipeThrough(new TextDecoderStream())) write(text);
  });
}
