import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { ToolScope } from '@waggle/contracts';
import { Attachments, Uploads } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Folder } from '../folder/folder.js';
import { Folders } from '../folder/folders.js';
import { WORK, type FolderMount, type Mount, type SandboxRequest } from './sandbox.js';

/** The workspace folder alone, for a file whose name an upload has taken. */
const WORKSPACE = '/workspace';

type View = Pick<SandboxRequest, 'mounts' | 'scratch'>;

/** What a conversation's sandboxes see, under the names that `list_dir` gives. */
@Injectable()
export class ConversationFiles {
  constructor(
    private readonly attachments: Attachments,
    private readonly uploads: Uploads,
    private readonly folders: Folders,
    private readonly settings: Settings,
  ) {}

  async writable(scope: ToolScope): Promise<View> {
    return { mounts: await this.mounts(scope), scratch: this.scratchOf(scope) };
  }

  async readOnly(scope: ToolScope): Promise<View> {
    const [mounts, scratch] = await Promise.all([
      this.mounts(scope),
      realpath(this.scratchOf(scope)).catch(() => undefined),
    ]);
    return { mounts: scratch ? [...mounts, { at: WORK, folder: new Folder(scratch) }] : mounts };
  }

  scratchOf({ conversationId }: Pick<ToolScope, 'conversationId'>): string {
    return join(this.settings.WAGGLE_DATA_DIR, 'scratch', conversationId);
  }

  private async mounts(scope: ToolScope): Promise<Mount[]> {
    const [uploads, folders] = await Promise.all([
      this.attachments.list(scope),
      this.foldersOf(scope),
    ]);
    const files = uploads.map((upload) => ({
      at: `${WORK}/${upload.name}`,
      id: upload.id,
      open: () => this.uploads.open(upload),
    }));
    return [...files, ...folders];
  }

  private async foldersOf(scope: ToolScope): Promise<FolderMount[]> {
    const { own, attached } = await this.folders.viewOf(scope);
    return [
      ...[...attached].map(([name, folder]) => ({ at: `${WORK}/${name}`, folder })),
      ...(own ? [WORK, WORKSPACE].map((at) => ({ at, folder: own })) : []),
    ];
  }
}
