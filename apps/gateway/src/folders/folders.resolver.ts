import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { FolderSetups } from './folder-setups.js';
import {
  AttachedFolder,
  CommandInput,
  CommandSecretInput,
  FolderSetup,
  RegisteredCommand,
} from './folder.types.js';

const Id = (name: string) => Args(name, { type: () => ID });

/** An argument of its own, because GraphQL's errors quote the whole of a faulty input object. */
const Secrets = () =>
  Args('secrets', {
    type: () => [CommandSecretInput],
    nullable: true,
    description: 'All that it is to have. Left out, they are those that it has.',
  });

@Resolver()
export class FoldersResolver {
  constructor(private readonly setups: FolderSetups) {}

  @Allow('instanceAdmin')
  @Query(() => FolderSetup)
  folderSetup(@Id('workspaceId') workspaceId: string): Promise<FolderSetup> {
    return this.setups.of(workspaceId);
  }

  @Allow('instanceAdmin')
  @Mutation(() => AttachedFolder, { description: 'By default it is named after its path.' })
  attachFolder(
    @CurrentCaller() caller: Caller,
    @Id('workspaceId') workspaceId: string,
    @Args('path') path: string,
    @Args('name', { type: () => String, nullable: true }) name?: string | null,
  ): Promise<AttachedFolder> {
    return this.setups.attach(caller, workspaceId, path, name);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean, { description: 'Its files stay, and so do the patches made of it.' })
  async detachFolder(@CurrentCaller() caller: Caller, @Id('id') id: string): Promise<boolean> {
    await this.setups.detach(caller, id);
    return true;
  }

  @Allow('instanceAdmin')
  @Mutation(() => RegisteredCommand)
  registerCommand(
    @CurrentCaller() caller: Caller,
    @Id('workspaceId') workspaceId: string,
    @Args('input') input: CommandInput,
    @Secrets() secrets?: CommandSecretInput[] | null,
  ): Promise<RegisteredCommand> {
    return this.setups.register(caller, workspaceId, input, secrets ?? []);
  }

  @Allow('instanceAdmin')
  @Mutation(() => RegisteredCommand, { description: 'Calls that were approved before do not run.' })
  updateCommand(
    @CurrentCaller() caller: Caller,
    @Id('id') id: string,
    @Args('input') input: CommandInput,
    @Secrets() secrets?: CommandSecretInput[] | null,
  ): Promise<RegisteredCommand> {
    return this.setups.update(caller, id, input, secrets);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean)
  async removeCommand(@CurrentCaller() caller: Caller, @Id('id') id: string): Promise<boolean> {
    await this.setups.remove(caller, id);
    return true;
  }
}
