import { Injectable } from '@nestjs/common';
import { Database, Settings, storable } from '@waggle/platform';
import type { Summary } from '../passages/document.js';
import type { Claim } from '../passages/passage-store.js';

export interface ClaimedUpload extends Claim {
  workspaceId: string;
  name: string;
  /** Earlier claims that neither ended the file nor handed it back. */
  crashes: number;
}

const HELD = "id = $1 AND epoch = $2 AND status = 'processing'";
const SWEEP_BATCH = 1000;

/** Who is reading which upload. Each change needs the latest claim, and is void without it. */
@Injectable()
export class UploadLeases {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Nothing, if the file has ended or a living worker holds it. */
  async claim(id: string): Promise<ClaimedUpload | undefined> {
    const [claimed] = await this.database.query<ClaimedUpload>(
      `UPDATE files SET epoch = epoch + 1, attempts = attempts + 1,
         lease_until = now() + $2 * interval '1 millisecond'
       WHERE id = (SELECT id FROM files WHERE id = $1 AND status = 'processing'
                     AND (epoch = 0 OR lease_until <= now()) FOR UPDATE)
       RETURNING id, epoch, workspace_id AS "workspaceId", name, attempts - 1 AS crashes`,
      [id, this.settings.WAGGLE_LEASE_MS],
    );
    return claimed;
  }

  /** False if the claim has been lost. */
  async renew({ id, epoch }: Claim, progress: number): Promise<boolean> {
    const rows = await this.database.query(
      `UPDATE files SET lease_until = now() + $3 * interval '1 millisecond', progress = greatest(progress, $4)
       WHERE ${HELD} RETURNING id`,
      [id, epoch, this.settings.WAGGLE_LEASE_MS, progress],
    );
    return rows.length > 0;
  }

  /** Lets the next worker take the file at once. */
  async release({ id, epoch }: Claim, { crashed }: { crashed: boolean }): Promise<void> {
    await this.database.query(
      `UPDATE files SET lease_until = now(), attempts = attempts - $3 WHERE ${HELD}`,
      [id, epoch, crashed ? 0 : 1],
    );
  }

  async finish({ id, epoch }: Claim, summary: Summary): Promise<void> {
    const { pageCount, scannedPages, charCount, passageCount, termCount } = summary;
    await this.database.query(
      `UPDATE files SET status = 'ready', progress = 1, page_count = $3, scanned_pages = $4,
         char_count = $5, passage_count = $6, term_count = $7 WHERE ${HELD}`,
      [id, epoch, pageCount, scannedPages, charCount, passageCount, termCount],
    );
  }

  async fail({ id, epoch }: Claim, reason: string): Promise<void> {
    await this.database.query(`UPDATE files SET status = 'failed', error = $3 WHERE ${HELD}`, [
      id,
      epoch,
      storable(reason),
    ]);
  }

  /** Records that an ended file's runs have been woken, so that the sweep leaves it alone. */
  async settle(id: string): Promise<void> {
    await this.database.query(
      "UPDATE files SET lease_until = NULL WHERE id = $1 AND status <> 'processing'",
      [id],
    );
  }

  /** Files that no worker holds, and that are still to be read or settled. Oldest first. */
  overdue(): Promise<(Claim & { ended: boolean })[]> {
    return this.database.query(
      `SELECT id, epoch, status <> 'processing' AS ended FROM files
       WHERE lease_until <= now() ORDER BY lease_until LIMIT ${SWEEP_BATCH}`,
    );
  }
}
