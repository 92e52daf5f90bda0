import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, newId, type Prisma } from '@waggle/platform';
import DataLoader from 'dataloader';
import { Bundle, type BundleFile } from './bundle.js';

/** The bundles of one kind in one workspace. */
export interface Shelf {
  workspaceId: string;
  kind: string;
}

export interface NamedBundle {
  /** Stored in lower case. */
  name: string;
  /** The path of the file that describes the others. */
  entry: string;
  bundle: Bundle;
}

export interface StoredBundle extends NamedBundle {
  revision: string;
}

type Row = Omit<StoredBundle, 'bundle'> & { files: Omit<BundleFile, 'read'>[] };

const READ_AT_ONCE = 200;

/** One statement, so that no bundle is seen with the files of another revision. */
const LIST = `
  SELECT name, entry, revision,
    (SELECT coalesce(json_agg(json_build_object('id', id, 'path', path, 'size', size) ORDER BY path), '[]')
      FROM bundle_files WHERE bundle_id = bundles.id) AS files
  FROM bundles WHERE workspace_id = $1 AND kind = $2 AND ($3::text IS NULL OR name = $3)
  ORDER BY name`;

const STAMP = `
  SELECT md5(string_agg(revision::text, '' ORDER BY revision)) AS stamp
  FROM bundles WHERE workspace_id = $1 AND kind = $2`;

/** Folders of files that admins have given to workspaces. A file's content is read when wanted. */
@Injectable()
export class StoredBundles {
  private readonly contents = new DataLoader((ids: readonly string[]) => this.read(ids), {
    cache: false,
    maxBatchSize: READ_AT_ONCE,
  });

  constructor(private readonly database: Database) {}

  /** Changes with every change to the shelf. It is empty for an empty one. */
  async stamp({ workspaceId, kind }: Shelf): Promise<string> {
    const [row] = await this.database.query<{ stamp: string | null }>(STAMP, [workspaceId, kind]);
    return row?.stamp ?? '';
  }

  /** All, or the one with this name. */
  async list({ workspaceId, kind }: Shelf, name?: string): Promise<StoredBundle[]> {
    const rows = await this.database.query<Row>(LIST, [workspaceId, kind, name?.toLowerCase()]);
    return rows.map(({ files, ...row }) => ({
      ...row,
      bundle: new Bundle(
        files.map((file) => ({ ...file, read: () => this.contents.load(file.id) })),
      ),
    }));
  }

  /** The revision of each bundle, by its name. */
  async revisions(prisma: Prisma.TransactionClient, shelf: Shelf): Promise<Map<string, string>> {
    const select = { name: true, revision: true };
    const rows = await prisma.bundle.findMany({ where: shelf, select });
    return new Map(rows.map(({ name, revision }) => [name, revision]));
  }

  /** Replaces those of the same names. Pass them `inMemory`, so that no lock waits for a read. */
  async put(prisma: Prisma.TransactionClient, shelf: Shelf, bundles: NamedBundle[]): Promise<void> {
    const rows: Prisma.BundleCreateManyInput[] = [];
    const files: Prisma.BundleFileCreateManyInput[] = [];
    for (const { name, entry, bundle } of bundles) {
      const id = newId();
      rows.push({ ...shelf, id, name: name.toLowerCase(), entry, revision: newId() });
      for (const file of bundle.files) {
        const content = new Uint8Array(await file.read());
        files.push({ id: newId(), bundleId: id, path: file.path, size: file.size, content });
      }
    }
    await this.remove(
      prisma,
      shelf,
      bundles.map(({ name }) => name),
    );
    await prisma.bundle.createMany({ data: rows });
    await prisma.bundleFile.createMany({ data: files });
  }

  /** Gives how many there were. */
  async remove(prisma: Prisma.TransactionClient, shelf: Shelf, names: string[]): Promise<number> {
    const where = { ...shelf, name: { in: names.map((name) => name.toLowerCase()) } };
    return (await prisma.bundle.deleteMany({ where })).count;
  }

  private async read(ids: readonly string[]): Promise<(Buffer | Error)[]> {
    const rows = await this.database.query<{ id: string; content: Buffer }>(
      'SELECT id, content FROM bundle_files WHERE id = ANY($1::uuid[])',
      [ids],
    );
    const found = new Map(rows.map(({ id, content }) => [id, content]));
    const gone = () => new WaggleError('CONFLICT', 'Its files have just been changed. Try again.');
    return ids.map((id) => found.get(id) ?? gone());
  }
}
