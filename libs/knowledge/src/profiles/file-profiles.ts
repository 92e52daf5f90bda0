import { Injectable } from '@nestjs/common';
import type { Attachment } from '@waggle/contracts';
import { Database, storable } from '@waggle/platform';
import type { Claim } from '../passages/passage-store.js';
import { sourceOf, type Source } from '../sources/sources.js';
import { TableStore } from '../tables/table-store.js';
import { describeTables } from './table-profile.js';

/** What a model is told of a file in place of its content. */
@Injectable()
export class FileProfiles {
  constructor(
    private readonly database: Database,
    private readonly tables: TableStore,
  ) {}

  /** Keeps what is not told by the file's tables, such as a document's outline. */
  async store({ id, epoch }: Claim, about: string): Promise<void> {
    await this.database.query(
      `INSERT INTO file_profiles (file_id, about)
       SELECT id, $3 FROM files WHERE id = $1 AND epoch = $2 FOR KEY SHARE
       ON CONFLICT (file_id) DO UPDATE SET about = $3`,
      [id, epoch, storable(about)],
    );
  }

  /** As sources without a number, which are copied with a run and deleted with their file. */
  async sourcesOf(files: Attachment[]): Promise<Source[]> {
    const ids = files.map(({ id }) => id);
    const [abouts, tables] = await Promise.all([
      this.database.prisma.fileProfile.findMany({ where: { fileId: { in: ids } } }),
      this.tables.of(ids),
    ]);
    return files.flatMap(({ id, name }) => {
      const about = abouts.find(({ fileId }) => fileId === id)?.about ?? [];
      const own = tables.filter(({ fileId }) => fileId === id);
      const text = [about, describeTables(name, own)].flat().join('\n\n');
      return text ? sourceOf({ title: name, fileId: id, text }) : [];
    });
  }
}
