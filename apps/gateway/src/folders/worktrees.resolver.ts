import { Args, ID, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { Audit, type Caller } from '@waggle/access';
import { CLEAR_DISK } from '@waggle/contracts';
import { StoredWorktrees } from '@waggle/knowledge';
import { Bus } from '@waggle/platform';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Conversation } from '../runs/conversations/conversation.types.js';
import { RunAccess } from '../runs/run-access.js';
import { Worktree } from './folder.types.js';

@Resolver(() => Conversation)
export class WorktreesResolver {
  constructor(
    private readonly stored: StoredWorktrees,
    private readonly access: RunAccess,
    private readonly audit: Audit,
    private readonly bus: Bus,
  ) {}

  @ResolveField(() => [Worktree], { description: 'One for each repository that it has changed.' })
  async worktrees(@Parent() { id }: Conversation): Promise<Worktree[]> {
    return (await this.stored.of(id)).map((worktree) => ({
      ...worktree,
      patchUrl: `/api/conversations/${id}/patches/${worktree.folderId}`,
    }));
  }

  @Allow('signedIn')
  @Mutation(() => Conversation, {
    description:
      'Removes its scratch folder and worktrees. If a worktree has changes, that takes `discardChanges`.',
  })
  async clearConversationFiles(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('discardChanges', { type: () => Boolean, defaultValue: false }) discardChanges: boolean,
  ): Promise<Conversation> {
    const conversation = await this.access.conversation(caller, id, 'own');
    const { id: conversationId, workspaceId } = conversation;
    const removed = await this.stored.removeAll(conversationId, { discardChanges });
    this.bus.publish(CLEAR_DISK, { conversationId });
    for (const { folderName: subject, branch, files } of removed) {
      const about = {
        workspaceId,
        conversationId,
        subject,
        details: { branch, files: files.length },
      };
      await this.audit.record({ ...about, actorId: caller.id, action: 'worktree.discarded' });
    }
    return conversation;
  }
}
