import { Injectable } from '@nestjs/common';
import { notFound, type IntakeJob } from '@waggle/contracts';
import { Blobs, Database, isId, newId, Queues } from '@waggle/platform';
import type { Claim } from '../passages/passage-store.js';
import { uploadName } from './names.js';
import { uploadJson, uploadKey, type Upload } from './upload.js';

export const INTAKE_QUEUE = 'intake';

/** The NATS subject that says, with no content, that an upload's state has changed. */
export function uploadSubject(fileId: string): string {
  return `files.${fileId}`;
}

interface Owner {
  workspaceId: string;
  personId: string;
}

@Injectable()
export class Uploads {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly queues: Queues,
  ) {}

  /** Stores a file and queues it for intake. If `content` throws, nothing is left. */
  async store(owner: Owner, name: string, content: AsyncIterable<Uint8Array>): Promise<string> {
    const file = { ...owner, id: newId(), name: uploadName(name), bytes: 0 };
    file.bytes = await this.blobs.put(uploadKey(file), content);
    try {
      await this.database.prisma.file.create({ data: file, select: { id: true } });
    } catch (error) {
      await this.blobs.delete(uploadKey(file));
      throw error;
    }
    await this.enqueue({ id: file.id, epoch: 0 });
    return file.id;
  }

  /** Queues the attempt that follows this one, unless it is queued already. */
  async enqueue({ id, epoch }: Claim): Promise<void> {
    const jobId = `${id}-${epoch}`;
    if (await this.queues.holds(INTAKE_QUEUE, jobId).catch(() => false)) return;
    await this.queues.add(INTAKE_QUEUE, jobId, { fileId: id } satisfies IntakeJob);
  }

  open(file: Pick<Upload, 'id' | 'workspaceId'>): Promise<AsyncIterable<Uint8Array>> {
    return this.blobs.get(uploadKey(file));
  }

  localPath(file: Pick<Upload, 'id' | 'workspaceId'>): string | undefined {
    return this.blobs.localPath(uploadKey(file));
  }

  async get(id: string): Promise<Upload> {
    const [row] = await this.database.query<{ upload: Upload }>(
      `SELECT ${uploadJson('f.name')} FROM files f WHERE id = $1`,
      [isId(id) ? id : null],
    );
    if (!row) throw notFound('file');
    return row.upload;
  }

  /** A person's uploads outside the library, newest first. */
  async ownedBy(owner: Owner, beforeId: string, limit: number): Promise<Upload[]> {
    const rows = await this.database.query<{ upload: Upload }>(
      `SELECT ${uploadJson('f.name')} FROM files f
       WHERE workspace_id = $1 AND person_id = $2 AND id < $3 AND library_name IS NULL
       ORDER BY id DESC LIMIT $4`,
      [owner.workspaceId, owner.personId, beforeId, limit],
    );
    return rows.map(({ upload }) => upload);
  }
}
