import { createReadStream } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { Blobs, Bus, Database, type Sql } from '@waggle/platform';
import type { Claim } from '../passages/passage-store.js';
import { tablePath } from './names.js';
import type { Choice, Table } from './table.js';

export interface StoredTable extends Table {
  fileId: string;
  position: number;
  /** Of its Parquet file. */
  blobKey: string;
}

/** With a file's id: tells replicas to drop their copies of its tables. */
export const TABLES_REMOVED = 'tables.removed';

const CHUNK_BYTES = 2 ** 20;

/** The tables of uploads: their profiles in PostgreSQL, and their rows in `Blobs`. */
@Injectable()
export class TableStore {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  /** Takes the tables that a parser wrote to the folder. Void unless the claim is the latest. */
  async add(file: Claim & { workspaceId: string }, tables: Table[], folder: string): Promise<void> {
    for (const [position, table] of tables.entries()) {
      const key = `tables/${file.workspaceId}/${file.id}-${file.epoch}-${position}`;
      // The row comes first, so that a crash leaves no blob that nothing names.
      const added = await this.database.query(
        `INSERT INTO file_tables (file_id, position, epoch, blob_key, profile)
         SELECT id, $3, epoch, $4, $5 FROM files WHERE id = $1 AND epoch = $2 FOR KEY SHARE
         RETURNING position`,
        [file.id, file.epoch, position, key, JSON.stringify(table)],
      );
      if (added.length === 0) return;
      const path = tablePath(folder, position);
      await this.blobs.put(key, createReadStream(path, { highWaterMark: CHUNK_BYTES }));
      const where = { fileId: file.id, position, epoch: file.epoch };
      if ((await this.database.prisma.fileTable.count({ where })) === 0) {
        return this.blobs.delete(key);
      }
    }
  }

  /** Of those of the files that are ready. */
  async of(fileIds: string[]): Promise<StoredTable[]> {
    if (fileIds.length === 0) return [];
    type Row = Omit<StoredTable, keyof Table> & {
      profile: string;
      settled: Record<string, Choice>;
    };
    const rows = await this.database.query<Row>(
      `SELECT file_id AS "fileId", position, blob_key AS "blobKey", profile, settled
       FROM file_tables t JOIN files f ON f.id = t.file_id AND f.status = 'ready'
       WHERE file_id = ANY($1::uuid[]) ORDER BY file_id, position`,
      [fileIds],
    );
    return rows.map(({ profile, settled, ...place }) => {
      const table = JSON.parse(profile) as Table;
      const columns = table.columns.map((column, at) => ({ ...column, settled: settled[at] }));
      return { ...table, ...place, columns };
    });
  }

  /** Says how an ambiguous column is to be read. It can be said again. */
  async settle(sql: Sql, table: StoredTable, columnName: string, choice: Choice): Promise<void> {
    const at = table.columns.findIndex(({ name }) => name === columnName);
    const choices = table.columns[at]?.readings.flatMap((reading) => reading.choice ?? []);
    if (!choices) throw notFound('column');
    if (!choices.includes(choice)) {
      const allowed =
        choices.length > 0 ? `is read as ${choices.join(' or ')}` : 'is not ambiguous';
      throw new WaggleError('BAD_USER_INPUT', `The column ${allowed}.`);
    }
    await sql.query(
      'UPDATE file_tables SET settled = settled || $3::jsonb WHERE file_id = $1 AND position = $2',
      [table.fileId, table.position, JSON.stringify({ [at]: choice })],
    );
  }

  /** Removes what this claim and earlier ones have stored. */
  async clear({ id, epoch }: Claim): Promise<void> {
    const where = { fileId: id, epoch: { lte: epoch } };
    const { fileTable } = this.database.prisma;
    for (const { blobKey } of await fileTable.findMany({ where, select: { blobKey: true } })) {
      await this.blobs.delete(blobKey);
    }
    await fileTable.deleteMany({ where });
  }

  /** For a deletion to note, before the file's row takes those of its tables with it. */
  async blobKeys(sql: Sql, fileId: string): Promise<string[]> {
    const rows = await sql.query<{ key: string }>(
      'SELECT blob_key AS key FROM file_tables WHERE file_id = $1',
      [fileId],
    );
    return rows.map(({ key }) => key);
  }

  /** Tells every replica to remove a deleted file's tables from its disk. */
  dropCopies(fileId: string): void {
    this.bus.publish(TABLES_REMOVED, fileId);
  }
}
