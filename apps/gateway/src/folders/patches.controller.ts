import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { StoredWorktrees } from '@waggle/knowledge';
import type { Response } from 'express';
import { sendDownload } from '../files/download.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { RunAccess } from '../runs/run-access.js';

@Controller()
export class PatchesController {
  constructor(
    private readonly stored: StoredWorktrees,
    private readonly access: RunAccess,
  ) {}

  @Allow('signedIn')
  @Get('api/conversations/:id/patches/:folderId')
  async download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('folderId') folderId: string,
    @Res() response: Response,
  ): Promise<void> {
    const { id: conversationId } = await this.access.conversation(caller, id);
    const worktree = await this.stored.find({ conversationId, folderId });
    if (!worktree) throw notFound('patch');
    const content = await this.stored.open(worktree, 'patch');
    const name = `${worktree.folderName}-${worktree.branch.replace('/', '-')}.patch`;
    await sendDownload(response, { name }, content);
  }
}
