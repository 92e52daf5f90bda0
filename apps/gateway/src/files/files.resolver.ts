import { Args, ID, Int, Query, Resolver, Subscription } from '@nestjs/graphql';
import { roleIn, Workspaces, type Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import {
  EXAMPLE_LANGUAGES,
  exampleTasks,
  folderPath,
  Search,
  type Upload,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Allow, CallerRecheck, CurrentCaller, Ended, type Recheck } from '../guard/decorators.js';
import { ExampleTask } from './example.types.js';
import { FileProgress } from './file-progress.js';
import { File, Passage } from './file.types.js';
import { VisibleFiles } from './visible-files.js';

const MAX_PASSAGES = 100;

@Resolver()
export class FilesResolver {
  constructor(
    private readonly files: VisibleFiles,
    private readonly search: Search,
    private readonly progress: FileProgress,
    private readonly workspaces: Workspaces,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Query(() => File, { description: 'An upload that the caller may see.' })
  file(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Upload> {
    return this.files.get(caller, id);
  }

  @Allow('signedIn')
  @Subscription(() => File, {
    description: 'The file now and after each change, until it is ready or has failed.',
    resolve: (file: File) => file,
  })
  async fileProgress(
    @CurrentCaller() caller: Caller,
    @CallerRecheck() recheck: Recheck,
    @Ended() ended: AbortSignal,
    @Args('fileId', { type: () => ID }) fileId: string,
  ): Promise<AsyncIterable<Upload>> {
    const { id } = await this.file(caller, fileId);
    return this.progress.follow(id, async () => this.file(await recheck(), id), ended);
  }

  @Allow('signedIn')
  @Query(() => [Passage], {
    description: 'Best passages first, from the files that the caller may see.',
  })
  async searchKnowledge(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('query') query: string,
    @Args('first', { type: () => Int, nullable: true, defaultValue: 10 }) first: number | null,
    @Args('libraryOnly', { type: () => Boolean, nullable: true }) libraryOnly?: boolean | null,
  ): Promise<Passage[]> {
    roleIn(caller, workspaceId);
    const limit = first ?? 10;
    if (limit < 1 || limit > MAX_PASSAGES) {
      throw new WaggleError('BAD_USER_INPUT', `first must be from 1 to ${MAX_PASSAGES}.`);
    }
    const reach = libraryOnly ? { workspaceId } : await this.files.reach(caller, workspaceId);
    return this.search.find(query, { reach }, limit);
  }

  @Allow('signedIn')
  @Query(() => [ExampleTask], {
    description:
      'Tasks that work on the example files; empty when the workspace folder does not hold them. language is en or zh.',
  })
  async exampleTasks(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('language', { type: () => String, nullable: true, defaultValue: 'en' })
    tag: string | null,
  ): Promise<ExampleTask[]> {
    roleIn(caller, workspaceId);
    const [asked] = (tag ?? 'en').toLowerCase().split('-');
    const language = EXAMPLE_LANGUAGES.find((known) => known === asked);
    if (!language) {
      const known = EXAMPLE_LANGUAGES.join(' or ');
      throw new WaggleError('BAD_USER_INPUT', `language must be ${known}.`);
    }
    if (workspaceId !== (await this.workspaces.firstId())) return [];
    return exampleTasks(folderPath(this.settings), language);
  }
}
