import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import { Library, Uploads, type Upload } from '@waggle/knowledge';
import { storable } from '@waggle/platform';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  idCursor,
  LAST_ID,
  paged,
  type After,
  type Page,
} from '../runs/paging.js';
import { FileChanges } from './file-changes.js';
import { File, FilePage } from './file.types.js';

const Id = (name: string) => Args(name, { type: () => ID });

@Resolver()
export class LibraryResolver {
  constructor(
    private readonly library: Library,
    private readonly uploads: Uploads,
    private readonly changes: FileChanges,
  ) {}

  @Allow('signedIn')
  @Query(() => FilePage, { description: 'The serving version of each document, by name.' })
  libraryFiles(
    @CurrentCaller() caller: Caller,
    @Id('workspaceId') workspaceId: string,
    @Args('name', { type: () => String, nullable: true, description: 'A part of the name.' })
    name: string | null | undefined,
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Upload>> {
    roleIn(caller, workspaceId);
    const range = { after: storable(after ?? ''), holding: storable(name ?? '').normalize() };
    const load = (limit: number) => this.library.page(workspaceId, { ...range, limit });
    return paged(first, load, (last) => last.libraryName ?? '');
  }

  @Allow('signedIn')
  @Query(() => FilePage, { description: "The caller's uploads outside the library, newest first." })
  myFiles(
    @CurrentCaller() caller: Caller,
    @Id('workspaceId') workspaceId: string,
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<Upload>> {
    roleIn(caller, workspaceId);
    const owner = { workspaceId, personId: caller.id };
    const load = (limit: number) => this.uploads.ownedBy(owner, idCursor(after, LAST_ID), limit);
    return paged(first, load, ({ id }) => id);
  }

  @Allow('signedIn')
  @Mutation(() => File, {
    description: "Lets the whole workspace and its agents read one of the caller's uploads.",
  })
  async addToLibrary(@CurrentCaller() caller: Caller, @Id('fileId') id: string): Promise<Upload> {
    await this.changes.add(caller, id);
    return this.uploads.get(id);
  }

  @Allow('signedIn')
  @Mutation(() => File, {
    description:
      "Makes one of the caller's uploads a document's newest version, which serves once it is ready.",
  })
  async replaceLibraryFile(
    @CurrentCaller() caller: Caller,
    @Id('fileId') id: string,
    @Id('withFileId') nextId: string,
  ): Promise<Upload> {
    await this.changes.replace(caller, id, nextId);
    return this.uploads.get(nextId);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, {
    description: "Takes a document out. Each of its versions is its uploader's own again.",
  })
  async removeFromLibrary(
    @CurrentCaller() caller: Caller,
    @Id('fileId') id: string,
  ): Promise<true> {
    await this.changes.remove(caller, id);
    return true;
  }

  @Allow('signedIn')
  @Mutation(() => [ID], {
    description:
      'Deletes a file with all its versions and what was made from them. Gives their ids.',
  })
  deleteFile(@CurrentCaller() caller: Caller, @Id('id') id: string): Promise<string[]> {
    return this.changes.delete(caller, id, 'document');
  }

  @Allow('signedIn')
  @Mutation(() => [ID], {
    description: 'Deletes one version. If it was serving, the one before it serves again.',
  })
  deleteFileVersion(@CurrentCaller() caller: Caller, @Id('id') id: string): Promise<string[]> {
    return this.changes.delete(caller, id, 'version');
  }
}
