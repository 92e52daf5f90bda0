import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { Settings } from '../settings/index.js';

/** Bytes too large for a row or a message. A key is a path that Waggle made, never a user's. */
@Injectable()
export class Blobs {
  private readonly folder: string;

  constructor(settings: Settings) {
    this.folder = join(settings.WAGGLE_DATA_DIR, 'blobs');
  }

  /** Gives its size, once the blob is whole and on disk. If it rejects, nothing is left. */
  async put(key: string, content: AsyncIterable<Uint8Array> | string): Promise<number> {
    const path = join(this.folder, key);
    const draft = `${path}.${randomUUID()}.part`;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    try {
      await writeFile(draft, content, { mode: 0o600, flush: true });
      const { size } = await stat(draft);
      await rename(draft, path);
      return size;
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  async get(key: string): Promise<Readable> {
    const file = await open(join(this.folder, key));
    return file.createReadStream();
  }

  /** Where another process of this machine can read it, if the store is a folder. */
  localPath(key: string): string | undefined {
    return join(this.folder, key);
  }

  async delete(key: string): Promise<void> {
    await rm(join(this.folder, key), { force: true });
  }
}
