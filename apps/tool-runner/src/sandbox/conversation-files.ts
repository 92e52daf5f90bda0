import { realpath } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import type { ToolScope } from '@waggle/contracts';
import { scratchFolder } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Folder } from '../folder/folder.js';
import { Folders } from '../folder/folders.js';
import { WORK, type FolderMount, type SandboxRequest } from './sandbox.js';
import { UploadMounts, type Provenance } from './upload-mounts.js';

/** The workspace folder alone, for a file whose name an upload has taken. */
const WORKSPACE = '/workspace';

type View = Pick<SandboxRequest, 'mounts' | 'scratch'> & Provenance;

/** What a conversation's sandboxes see, under the names that `list_dir` gives. */
@Injectable()
export class ConversationFiles {
  constructor(
    private readonly uploads: UploadMounts,
    private readonly folders: Folders,
    private readonly settings: Settings,
  ) {}

  /** `program` is its text, which says what it needs of the library. */
  async writable(scope: ToolScope, program = ''): Promise<View> {
    return { ...(await this.view(scope, program)), scratch: this.scratchOf(scope) };
  }

  async readOnly(scope: ToolScope, program = ''): Promise<View> {
    const [view, scratch] = await Promise.all([
      this.view(scope, program),
      realpath(this.scratchOf(scope)).catch(() => undefined),
    ]);
    if (scratch) view.mounts.push({ at: WORK, folder: new Folder(scratch) });
    return view;
  }

  scratchOf({ conversationId }: Pick<ToolScope, 'conversationId'>): string {
    return scratchFolder(this.settings, conversationId);
  }

  private async view(scope: ToolScope, program: string): Promise<View> {
    const [uploads, folders] = await Promise.all([
      this.uploads.of(scope, program),
      this.foldersOf(scope),
    ]);
    return { ...uploads, mounts: [...uploads.mounts, ...folders] };
  }

  private async foldersOf(scope: ToolScope): Promise<FolderMount[]> {
    const { own, attached } = await this.folders.viewOf(scope);
    return [
      ...[...attached].map(([name, folder]) => ({ at: `${WORK}/${name}`, folder })),
      ...(own ? [WORK, WORKSPACE].map((at) => ({ at, folder: own })) : []),
    ];
  }
}
