import { Args, Int, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import {
  Attachments,
  checkQuery,
  Library,
  PassageStore,
  snippetOf,
  type Upload,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import DataLoader from 'dataloader';
import { DateTimeScalar } from '../graphql/scalars.js';
import { CurrentCaller } from '../guard/decorators.js';
import { Conversation } from '../runs/conversations/conversation.types.js';
import { mayChange } from './file-changes.js';
import { File, Passage, Snippet } from './file.types.js';

const MAX_STRETCH = 100_000;

@Resolver(() => File)
export class FileDetailsResolver {
  /** It outlives requests, so it only batches. */
  private readonly documents = new DataLoader(
    async (files: readonly Upload[]) => {
      const names = files.flatMap(({ libraryName }) => libraryName ?? []);
      const workspaceIds = [...new Set(files.map(({ workspaceId }) => workspaceId))];
      const all = await Promise.all(workspaceIds.map((id) => this.library.versions(id, names)));
      return files.map(({ workspaceId, libraryName }) =>
        (all[workspaceIds.indexOf(workspaceId)] ?? []).filter(
          (version) => version.libraryName === libraryName,
        ),
      );
    },
    { cache: false },
  );

  constructor(
    private readonly library: Library,
    private readonly store: PassageStore,
  ) {}

  @ResolveField(() => DateTimeScalar)
  createdAt(@Parent() file: Upload): Date {
    return new Date(file.createdAt);
  }

  @ResolveField(() => [File], { description: 'Newest first. Outside the library, itself alone.' })
  async versions(@Parent() file: Upload): Promise<Upload[]> {
    return file.libraryName ? this.documents.load(file) : [file];
  }

  @ResolveField(() => Boolean, {
    description: 'Whether the caller may move, replace or delete it.',
  })
  async mayChange(@CurrentCaller() caller: Caller, @Parent() file: Upload): Promise<boolean> {
    return mayChange(caller, { file, versions: await this.versions(file) });
  }

  @ResolveField(() => [Passage], {
    description: 'In order, those that hold this stretch of its text. Together they are all of it.',
  })
  async passages(
    @Parent() { id, name, status, charCount }: Upload,
    @Args('from', { type: () => Int, defaultValue: 0 }) from: number,
    @Args('length', { type: () => Int, defaultValue: 20_000 }) length: number,
  ): Promise<Passage[]> {
    if (from < 0 || length < 1 || length > MAX_STRETCH) {
      const message = `from must not be negative, and length must be from 1 to ${MAX_STRETCH}.`;
      throw new WaggleError('BAD_USER_INPUT', message);
    }
    if (status !== 'ready' || from >= charCount) return [];
    const passages = await this.store.between(id, from, from + length);
    return passages
      .filter(({ start, text }) => start + text.length > from)
      .map((passage) => ({ ...passage, fileId: id, title: name }));
  }
}

@Resolver(() => Conversation)
export class ConversationFilesResolver {
  constructor(private readonly attachments: Attachments) {}

  @ResolveField(() => [File], { description: 'Its uploads, under the names that they have in it.' })
  files(@Parent() { id, workspaceId }: Conversation): Promise<Upload[]> {
    return this.attachments.ofConversation({ conversationId: id, workspaceId });
  }
}

@Resolver(() => Passage)
export class PassageResolver {
  constructor(private readonly settings: Settings) {}

  @ResolveField(() => Snippet, { description: 'The stretch of it that best matches a query.' })
  snippet(@Parent() { text }: Passage, @Args('query') query: string): Snippet {
    checkQuery(query, this.settings);
    return snippetOf(text, query);
  }
}
