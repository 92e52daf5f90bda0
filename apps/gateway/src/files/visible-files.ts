import { Injectable } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { Attachments, Uploads, type Reach, type Upload } from '@waggle/knowledge';
import { Shares } from '../sharing/shares.js';

/** A person sees the library, their own uploads, and those of conversations that they own or may read. */
@Injectable()
export class VisibleFiles {
  constructor(
    private readonly uploads: Uploads,
    private readonly attachments: Attachments,
    private readonly shares: Shares,
  ) {}

  async get(caller: Caller, id: string): Promise<Upload> {
    const upload = await this.uploads.get(id);
    const { workspaceId, personId, libraryName } = upload;
    if (!caller.memberships.some((each) => each.workspaceId === workspaceId))
      throw notFound('file');
    if (personId === caller.id || libraryName) return upload;
    const conversationIds = await this.attachments.conversationsOf(upload.id);
    const visible = await this.shares.visibleAmong(caller, workspaceId, conversationIds);
    if (visible.size === 0) throw notFound('file');
    return upload;
  }

  /** The same files as a whole, to be searched. */
  async reach(caller: Caller, workspaceId: string): Promise<Reach> {
    const conversationIds = await this.shares.sharedWith(caller, workspaceId);
    return { workspaceId, personId: caller.id, conversationIds };
  }
}
