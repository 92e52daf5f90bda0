import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { notFound, WaggleError, type FileBlock, type ToolScope } from '@waggle/contracts';
import { Blobs, Database, isId, newId, Settings, type Prisma } from '@waggle/platform';
import { uploadName } from '../uploads/names.js';
import { holdFiles } from '../uploads/upload.js';
import { eraseScratch } from './scratch.js';

export type Artifact = Prisma.ArtifactModel;

export interface NewArtifact {
  name: string;
  content: AsyncIterable<Uint8Array>;
  /** The uploads that it was made from. */
  fileIds?: string[];
}

function blobKey({ workspaceId, id }: Pick<Artifact, 'workspaceId' | 'id'>): string {
  return `artifacts/${workspaceId}/${id}`;
}

/** Files that tools have made, kept as downloads. */
@Injectable()
export class Artifacts {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly settings: Settings,
  ) {}

  /** Gives the block to put in the tool's result. */
  async store(
    { workspaceId, conversationId }: Omit<ToolScope, 'personId'>,
    { name, content, fileIds = [] }: NewArtifact,
  ): Promise<FileBlock> {
    const data = { id: newId(), workspaceId, conversationId, name: uploadName(name), fileIds };
    const bytes = await this.blobs.put(blobKey(data), content);
    try {
      const stored = await this.database.query(
        `INSERT INTO artifacts (id, workspace_id, conversation_id, name, bytes, file_ids)
         SELECT $1, $2, $3, $4, $5, $6::uuid[] WHERE $6::uuid[] <@ ARRAY(${holdFiles('$6')})
         RETURNING id`,
        [data.id, workspaceId, conversationId, data.name, bytes, fileIds],
      );
      if (stored.length === 0) {
        await eraseScratch(this.settings, conversationId);
        throw new WaggleError('CONFLICT', `A file that ${data.name} draws on has been deleted.`);
      }
    } catch (error) {
      await this.blobs.delete(blobKey(data));
      throw error;
    }
    return { type: 'file', artifactId: data.id, name: data.name, bytes };
  }

  async get(id: string): Promise<Artifact> {
    const found = isId(id) && (await this.database.prisma.artifact.findUnique({ where: { id } }));
    if (!found) throw notFound('download');
    return found;
  }

  open(artifact: Artifact): Promise<Readable> {
    return this.blobs.get(blobKey(artifact));
  }

  /** The uploads that a conversation's downloads were made from. */
  async originsIn(conversationId: string): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM files WHERE id = ANY(ARRAY(
         SELECT DISTINCT unnest(file_ids) FROM artifacts WHERE conversation_id = $1))`,
      [conversationId],
    );
    return rows.map(({ id }) => id);
  }

  /** With the scratch folders that they were written in. Safe to repeat. */
  async deleteMadeFrom(fileId: string): Promise<void> {
    const { artifact: table } = this.database.prisma;
    for (const artifact of await table.findMany({ where: { fileIds: { has: fileId } } })) {
      await eraseScratch(this.settings, artifact.conversationId);
      await this.blobs.delete(blobKey(artifact));
      await table.deleteMany({ where: { id: artifact.id } });
    }
  }
}
