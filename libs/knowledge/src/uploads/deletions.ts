import { Injectable } from '@nestjs/common';
import { Blobs, Database, Settings, type Sql } from '@waggle/platform';
import { Artifacts } from '../blocks/artifacts.js';
import { PassageStore } from '../passages/passage-store.js';
import { Packs } from '../search/packs.js';
import { Sources } from '../sources/sources.js';
import { TableStore } from '../tables/table-store.js';
import { uploadKey, type Upload } from './upload.js';

/** What is still known of a deleted file, in order to erase its remains. */
export interface Deletion {
  id: string;
  workspaceId: string;
  packId: string | null;
  blobKeys: string[];
}

const DELETION = 'id, workspace_id AS "workspaceId", pack_id AS "packId", blob_keys AS "blobKeys"';
const SWEEP_BATCH = 100;

/**
 * A file is deleted in two steps. One transaction removes its row, after which nothing can read it
 * or store anything made from it, and notes the deletion. Its remains are then erased: at once, and
 * again by the sweep a lease later, which makes up for a crash and for work that was under way.
 */
@Injectable()
export class Deletions {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly passages: PassageStore,
    private readonly packs: Packs,
    private readonly sources: Sources,
    private readonly artifacts: Artifacts,
    private readonly tables: TableStore,
    private readonly settings: Settings,
  ) {}

  /** The file must be locked. Rows that cascade from it go now, so their blobs are noted here. */
  async begin(sql: Sql, file: Upload): Promise<Deletion[]> {
    const blobKeys = [uploadKey(file), ...(await this.tables.blobKeys(sql, file.id))];
    return sql.query<Deletion>(
      `WITH gone AS (DELETE FROM files WHERE id = $1::uuid RETURNING id, workspace_id, pack_id)
       INSERT INTO file_deletions (id, workspace_id, pack_id, blob_keys, due_at)
       SELECT *, $2::text[], now() + $3::int * interval '1 millisecond' FROM gone
       RETURNING ${DELETION}`,
      [file.id, blobKeys, this.settings.WAGGLE_LEASE_MS],
    );
  }

  /** Safe to repeat. What people can still open goes first. */
  async erase({ id, workspaceId, packId, blobKeys }: Deletion): Promise<void> {
    await this.sources.eraseMadeFrom(id);
    await this.artifacts.deleteMadeFrom(id);
    await this.passages.erase(id);
    for (const key of blobKeys) await this.blobs.delete(key);
    this.tables.dropCopies(id);
    if (packId) await this.packs.rewrite(workspaceId, packId);
  }

  /** Takes those that are due. One that is not ended is due again a lease later. */
  due(): Promise<Deletion[]> {
    return this.database.query<Deletion>(
      `UPDATE file_deletions SET due_at = now() + $1 * interval '1 millisecond'
       WHERE id = ANY(ARRAY(SELECT id FROM file_deletions WHERE due_at <= now()
         ORDER BY due_at LIMIT ${SWEEP_BATCH} FOR UPDATE SKIP LOCKED))
       RETURNING ${DELETION}`,
      [this.settings.WAGGLE_LEASE_MS],
    );
  }

  async end({ id }: Deletion): Promise<void> {
    await this.database.query('DELETE FROM file_deletions WHERE id = $1', [id]);
  }
}
