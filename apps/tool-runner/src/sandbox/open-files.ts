// What is made in a folder of `Copies` must be open to bubblewrap's account, whatever the umask.
import { chmod, mkdir, writeFile } from 'node:fs/promises';

export async function writeOpenFile(
  path: string,
  content: AsyncIterable<Uint8Array> | Uint8Array | string,
  mode = 0o644,
): Promise<string> {
  await writeFile(path, content, { flag: 'wx' });
  await chmod(path, mode);
  return path;
}

export async function makeOpenFolder(path: string): Promise<string> {
  await mkdir(path);
  await chmod(path, 0o755);
  return path;
}
