import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, posix, resolve } from 'node:path';
import { isPluginLitter } from '@waggle/skills';
import { zipSync } from 'fflate';
import { withFile } from '../terminal/local-files.js';

/** A link is refused: in a plugin from elsewhere, it could name any of this machine's files. */
async function* filesBelow(root: string, folder = ''): AsyncGenerator<string> {
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (isPluginLitter(path)) continue;
    if (entry.isDirectory()) yield* filesBelow(root, path);
    else if (entry.isFile()) yield path;
    else throw new Error(`${path} is not a plain file. Put the file itself in its place`);
  }
}

async function zipOf(root: string, name: string): Promise<Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for await (const path of filesBelow(root))
    files[`${name}/${path}`] = await readFile(join(root, path));
  return zipSync(files, { level: 1 });
}

/** A plugin's folder or zip, as the form that the gateway takes. */
export function formFor(path: string): Promise<FormData> {
  return withFile('read', path, async () => {
    const name = basename(resolve(path)).replace(/^\.+|\p{Cc}/gu, '');
    const bytes = (await stat(path)).isDirectory() ? await zipOf(path, name) : await readFile(path);
    const form = new FormData();
    form.set('file', new Blob([bytes]), name);
    return form;
  });
}
