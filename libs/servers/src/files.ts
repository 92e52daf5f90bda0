import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

function unlessMissing<Content>(read: () => Content): Content | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ESRCH') return undefined;
    throw error;
  }
}

export function readIfPresent(path: string): string | undefined {
  return unlessMissing(() => readFileSync(path, 'utf8'));
}

export function listIfPresent(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

/** Only its owner can read the file, and nobody sees half of it. */
export function writePrivate(path: string, content: string): void {
  writeFileSync(`${path}.part`, content, { mode: 0o600, flush: true });
  renameSync(`${path}.part`, path);
}
