import { rm } from 'node:fs/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { CLEAR_DISK, notFound, type DiskOwner } from '@waggle/contracts';
import { Bus, isId, Log } from '@waggle/platform';
import { Worktrees } from '../git/worktrees.js';
import { ConversationFiles } from '../sandbox/conversation-files.js';

/** Frees what conversations hold on this tool-runner's disk. */
@Injectable()
export class ConversationDisk implements OnModuleInit {
  constructor(
    private readonly files: ConversationFiles,
    private readonly worktrees: Worktrees,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.bus.subscribe<DiskOwner>(CLEAR_DISK, (owner) => {
      const removal =
        'folderId' in owner
          ? this.worktrees.removeCopies(owner)
          : this.remove(owner.conversationId);
      removal.catch((error: unknown) => this.log.warn('Could not free the disk', { owner, error }));
    });
  }

  /**
   * Removes its scratch folder and its worktrees. No change to a repository is lost: those are in
   * `StoredWorktrees`, from which a worktree is built again when it is next used.
   */
  async remove(conversationId: string): Promise<void> {
    if (!isId(conversationId)) throw notFound('conversation');
    await rm(this.files.scratchOf({ conversationId }), { recursive: true, force: true });
    await this.worktrees.removeCopies({ conversationId });
  }
}
