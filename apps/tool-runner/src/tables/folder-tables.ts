import { hash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolScope } from '@waggle/contracts';
import {
  findTable,
  ParserCrash,
  Parsers,
  TABLE_FILE,
  TableCache,
  tablePath,
  Unreadable,
  type OpenTable,
  type Table,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { FolderFiles, versionOf } from '../folder/folder-files.js';
import type { Entry, Files } from '../folder/folder.js';
import { Folders } from '../folder/folders.js';
import { cleanPath } from '../folder/paths.js';

const PROFILES = 'tables.json';

/** The tables of the workspace folder, which are read when a query first names their file. */
@Injectable()
export class FolderTables {
  constructor(
    private readonly folders: Folders,
    private readonly files: FolderFiles,
    private readonly parsers: Parsers,
    private readonly cache: TableCache,
    private readonly settings: Settings,
  ) {}

  /** The paths of the files that may hold tables. */
  async paths(scope: ToolScope): Promise<string[]> {
    const folder = await this.folders.of(scope);
    const found = await folder?.walk(this.settings.WAGGLE_FOLDER_MAX_ENTRIES);
    return (found?.files ?? []).map(({ path }) => path).filter((path) => TABLE_FILE.test(path));
  }

  /** By its file's path, with `#` and a sheet's name where the file has several. */
  async find(scope: ToolScope, name: string, signal: AbortSignal): Promise<OpenTable | undefined> {
    const given = TABLE_FILE.test(name) ? name : name.replace(/(\.\w+)#.*$/, '$1');
    if (!TABLE_FILE.test(given)) return undefined;
    const folder = await this.folders.of(scope);
    const entry = await folder?.find(cleanPath(given));
    if (!folder || !entry?.stats.isFile()) return undefined;

    const path = await this.read(folder, entry, signal).catch((error: unknown) => {
      if (!(error instanceof Unreadable || error instanceof ParserCrash)) throw error;
      throw new WaggleError('CONFLICT', `Cannot read "${given}". ${error.message}`);
    });
    const tables = JSON.parse(await readFile(join(path, PROFILES), 'utf8')) as Table[];
    const open = tables.map((table, position) => ({
      fileName: given,
      table,
      locate: () => Promise.resolve(tablePath(path, position)),
    }));
    return findTable(open, name);
  }

  private read(folder: Files, entry: Entry, signal: AbortSignal): Promise<string> {
    return this.cache.get(`folder-${hash('sha256', versionOf(entry))}`, async (tableFolder) => {
      // What may not be read as text, for its size or a secret in it, is no table either.
      const text = await this.files.read(folder, entry, signal);
      signal.throwIfAborted();
      if (text && 'fault' in text) throw new Unreadable(text.fault);

      await mkdir(tableFolder);
      const job = { name: entry.realPath, open: () => folder.open(entry), onSegment: () => {} };
      const { tables } = await this.parsers.parse({ ...job, tableFolder }, signal);
      await writeFile(join(tableFolder, PROFILES), JSON.stringify(tables));
    });
  }
}
