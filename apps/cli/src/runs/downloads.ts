import { existsSync } from 'node:fs';
import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Api } from '../api/api.js';
import type { PrintedRunFragment as Run } from '../generated/graphql.js';
import { print } from '../output.js';
import { withFile } from '../terminal/local-files.js';
import { oneLine } from '../terminal/text.js';

/** A program chose the name, so it may neither leave the folder nor be a file like `.env`. */
function freePath(folder: string, given: string): string {
  const plain = given.replace(/[\\/:\p{C}]/gu, '_').replace(/^[.-]/, '_');
  const { name, ext } = parse(plain || 'download');
  for (let copy = 1; ; copy++) {
    const path = join(folder, copy === 1 ? name + ext : `${name} (${copy})${ext}`);
    if (!existsSync(path)) return path;
  }
}

async function save(api: Api, artifactId: string, path: string): Promise<void> {
  const file = await withFile('write', path, () => open(path, 'wx', 0o600));
  try {
    await api.transport.send(`/api/artifacts/${artifactId}`, {}, ({ body }) =>
      withFile('write', path, () => writeFile(file, body ?? '')),
    );
  } catch (error) {
    await rm(path);
    throw error;
  } finally {
    await file.close();
  }
}

/** Saves a run's files, or those of one name, and prints each path. It never overwrites. */
export async function saveDownloads(api: Api, run: Run, folder = '.', only?: string) {
  const all = run.blocks.filter((block) => block.__typename === 'FileBlock');
  const files = only ? all.filter(({ name }) => name === only) : all;
  if (files.length === 0) {
    const names = all.map(({ name }) => oneLine(name)).join(', ');
    const message = names
      ? `The run has no file ${only}, only ${names}.`
      : 'The run made no files.';
    throw new WaggleError('NOT_FOUND', message);
  }
  await withFile('write', folder, () => mkdir(folder, { recursive: true }));
  for (const { artifactId, name } of files) {
    const path = freePath(folder, name);
    await save(api, artifactId, path);
    print(path);
  }
}
