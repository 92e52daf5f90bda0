import { Args, ID, Int, Mutation, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { MemoryEditor } from '@waggle/knowledge';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { MemoryAccess } from './memory-access.js';
import { MemoryEntry, MemoryInput, MemoryPatch } from './memory.types.js';

const ExpectedRevision = () =>
  Args('expectedRevision', {
    type: () => Int,
    description: 'If it is not the latest: CONFLICT, with the entry in `extensions.current`.',
  });

@Resolver()
export class MemoryChangesResolver {
  constructor(
    private readonly access: MemoryAccess,
    private readonly editor: MemoryEditor,
  ) {}

  @Allow('signedIn')
  @Mutation(() => MemoryEntry)
  createMemory(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('input') input: MemoryInput,
  ): Promise<MemoryEntry> {
    return this.access.change(caller, workspaceId, (change) => this.editor.create(change, input));
  }

  @Allow('signedIn')
  @Mutation(() => MemoryEntry, { description: 'Only admins may change a pinned entry.' })
  updateMemory(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @ExpectedRevision() expected: number,
    @Args('patch') patch: MemoryPatch,
  ): Promise<MemoryEntry> {
    return this.access.revise(caller, id, expected, (change, entry) =>
      this.editor.update(change, entry, patch),
    );
  }

  @Allow('signedIn')
  @Mutation(() => MemoryEntry, { description: 'It keeps its history, and can be restored.' })
  deleteMemory(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @ExpectedRevision() expected: number,
  ): Promise<MemoryEntry> {
    return this.access.revise(caller, id, expected, (change, entry) =>
      this.editor.delete(change, entry),
    );
  }

  @Allow('signedIn')
  @Mutation(() => MemoryEntry, {
    description: 'Brings a deleted entry back, and with `revision` what that revision said.',
  })
  restoreMemory(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @ExpectedRevision() expected: number,
    @Args('revision', { type: () => Int, nullable: true }) revision?: number | null,
  ): Promise<MemoryEntry> {
    return this.access.revise(caller, id, expected, (change, entry) =>
      this.editor.restore(change, entry, revision),
    );
  }

  @Allow('signedIn')
  @Mutation(() => MemoryEntry, { description: 'For admins. A pinned entry is in every prompt.' })
  async pinMemory(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @ExpectedRevision() expected: number,
    @Args('pinned') pinned: boolean,
  ): Promise<MemoryEntry> {
    roleIn(caller, (await this.access.entry(caller, id)).workspaceId, 'ADMIN');
    return this.access.revise(caller, id, expected, (change, entry) =>
      this.editor.pin(change, entry, pinned),
    );
  }
}
