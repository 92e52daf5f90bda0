import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Database, type Sql } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { freeName } from './names.js';
import { uploadJson, type Upload } from './upload.js';

/** Where agents find the library. No other upload, and no path of the folder, starts like this. */
export const LIBRARY = '/library';

const CACHED_FILES = 200_000;

/** For a file of `Attachments.list`: whether it is listed as the library's. */
export function isInLibrary({ name }: Pick<Upload, 'name'>): boolean {
  return name.startsWith(`${LIBRARY}/`);
}

/** Of a document's versions, the newest that is ready serves. If none is, the newest stands for it. */
const DOCUMENTS = `SELECT DISTINCT ON (library_name) ${uploadJson('f.name')} FROM files f
  WHERE workspace_id = $1 AND library_name > $2`;
const SERVING_FIRST = `ORDER BY library_name, status = 'ready' DESC, version DESC`;

const VERSIONS = `SELECT ${uploadJson('f.name')} FROM files f
  WHERE workspace_id = $1 AND library_name = ANY($2) ORDER BY version DESC`;

const uploadsOf = (rows: { upload: Upload }[]) => rows.map(({ upload }) => upload);

/** The files that a whole workspace may see. A document there is a name, with its versions. */
@Injectable()
export class Library {
  private readonly listings = new LRUCache<string, { revision: number; files: Upload[] }>({
    maxSize: CACHED_FILES,
    sizeCalculation: ({ files }) => files.length + 1,
  });

  constructor(private readonly database: Database) {}

  /** The serving version of each document, as `/library/NAME`. Costs one look-up while unchanged. */
  async files(workspaceId: string): Promise<readonly Upload[]> {
    const [library] = await this.database.query<{ revision: number }>(
      'SELECT revision FROM libraries WHERE workspace_id = $1',
      [workspaceId],
    );
    if (!library) return [];
    const known = this.listings.get(workspaceId);
    if (known?.revision === library.revision) return known.files;

    const documents = await this.page(workspaceId, { after: '', limit: null });
    const files = documents.map((file) => ({ ...file, name: `${LIBRARY}/${file.libraryName}` }));
    this.listings.set(workspaceId, { ...library, files });
    return files;
  }

  /** The serving versions, by their documents' names. */
  async page(
    workspaceId: string,
    { after, limit, holding = '' }: { after: string; limit: number | null; holding?: string },
  ): Promise<Upload[]> {
    return uploadsOf(
      await this.database.query(
        `${DOCUMENTS} AND strpos(lower(library_name COLLATE "default"), lower($3)) > 0 ${SERVING_FIRST} LIMIT $4`,
        [workspaceId, after, holding, limit],
      ),
    );
  }

  /** All the versions of these documents, newest first. */
  async versions(workspaceId: string, names: string[]): Promise<Upload[]> {
    return uploadsOf(await this.database.query(VERSIONS, [workspaceId, names]));
  }

  /**
   * Starts every change. For each of these files, gives the versions of its document, newest
   * first, or the file alone if it is outside the library. They stay so until the commit.
   */
  async lock(sql: Sql, workspaceId: string, ids: string[]): Promise<Upload[][]> {
    await sql.query("SELECT 1 FROM pg_advisory_xact_lock(hashtext('library ' || $1::text))", [
      workspaceId,
    ]);
    const locked = uploadsOf(
      await sql.query(
        `SELECT ${uploadJson('f.name')} FROM files f WHERE workspace_id = $1::uuid AND id = ANY(
           $2::uuid[] || ARRAY(
             SELECT other.id FROM files own JOIN files other USING (workspace_id, library_name)
             WHERE own.id = ANY($2::uuid[])))
         ORDER BY id FOR UPDATE`,
        [workspaceId, ids],
      ),
    );
    return ids.map((id) => {
      const file = locked.find((each) => each.id === id);
      if (!file) throw notFound('file');
      if (!file.libraryName) return [file];
      const versions = locked.filter(({ libraryName }) => libraryName === file.libraryName);
      return versions.sort((a, b) => b.version - a.version);
    });
  }

  /** Gives its name there: its own, or if that is taken, one with a number. */
  async add(sql: Sql, file: Upload): Promise<string> {
    const name = await this.freeName(sql, file.workspaceId, file.name);
    await this.place(sql, [{ id: file.id, version: 1 }], name);
    return name;
  }

  /** Makes `next` the newest version. The document keeps its name, but for the extension. */
  async replace(sql: Sql, versions: Upload[], next: Upload): Promise<string> {
    const [{ libraryName = '', version } = next] = versions;
    const [old, { ext }] = [posix.parse(libraryName), posix.parse(next.name)];
    const name =
      old.ext.toLowerCase() === ext.toLowerCase()
        ? libraryName
        : await this.freeName(sql, next.workspaceId, old.name + ext);
    await this.place(sql, [...versions, { id: next.id, version: version + 1 }], name);
    return name;
  }

  /** Each version becomes its uploader's own again. */
  remove(sql: Sql, versions: Upload[]): Promise<void> {
    const alone = versions.map(({ id }) => ({ id, version: 1 }));
    return this.place(sql, alone, null);
  }

  private async place(sql: Sql, files: Pick<Upload, 'id' | 'version'>[], name: string | null) {
    await sql.query(
      `UPDATE files SET library_name = $3::text, version = placed.version
       FROM unnest($1::uuid[], $2::int[]) AS placed (id, version) WHERE files.id = placed.id`,
      [files.map(({ id }) => id), files.map(({ version }) => version), name],
    );
  }

  private async freeName(sql: Sql, workspaceId: string, wanted: string): Promise<string> {
    const rows = await sql.query<{ name: string }>(
      `SELECT library_name AS name FROM files WHERE workspace_id = $1::uuid
         AND (library_name = $2 OR library_name BETWEEN $3 || ' (0' AND $3 || ' (:')`,
      [workspaceId, wanted, posix.parse(wanted).name],
    );
    return freeName(wanted, new Set(rows.map(({ name }) => name)));
  }
}
