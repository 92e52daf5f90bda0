import { Injectable } from '@nestjs/common';
import type { Excerpt, ToolResult, ToolScope } from '@waggle/contracts';
import { Attachments, isInLibrary, Search, type Upload } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import { FolderShelves, type FolderShelf } from '../folder/folder-shelf.js';
import { Folders } from '../folder/folders.js';
import type { Tool } from './tool.js';
import { counted, scanNotes, someOf } from './wording.js';

const input = z.strictObject({ query: z.string().min(1) });

const NO_FOLDER: FolderShelf = { parsed: [], unreadable: [], leftOut: [], cutShort: false };
const MAX_SCAN_NOTES = 5;

/** What a search did not cover, so that finding nothing is not taken for proof. */
function gaps(uploads: Upload[], shelf: FolderShelf, found: Excerpt[]): string[] {
  const { parsed, unreadable, leftOut, cutShort } = shelf;
  const named = (status: Upload['status']) =>
    uploads.filter((upload) => upload.status === status).map(({ name }) => name);
  const missed = Object.entries({
    'still being read': named('processing'),
    'large tables, for query_table': uploads
      .filter(({ status, charCount }) => status === 'ready' && charCount === 0)
      .map(({ name }) => name),
    unreadable: [...named('failed'), ...unreadable],
    'past the limits of one search': leftOut,
  });
  const matters = (upload: Upload) =>
    !isInLibrary(upload) || found.some(({ fileId }) => fileId === upload.id);
  const scans = [
    ...uploads.filter(matters).flatMap((upload) => scanNotes(upload.name, upload)),
    ...parsed.flatMap(({ title, file }) => scanNotes(title, file)),
  ];
  return [
    ...missed.flatMap(([why, names]) =>
      names.length > 0 ? [`Not searched (${why}): ${someOf(names)}.`] : [],
    ),
    ...(cutShort ? ['Not all of the folder was searched: it holds too many files.'] : []),
    ...scans.slice(0, MAX_SCAN_NOTES),
  ];
}

@Injectable()
export class SearchKnowledge implements Tool<typeof input> {
  readonly name = 'search_knowledge';
  readonly description =
    "Find passages in the user's uploads and the team's files by keywords, in the files' own language.";
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly attachments: Attachments,
    private readonly folders: Folders,
    private readonly shelves: FolderShelves,
    private readonly search: Search,
    private readonly settings: Settings,
  ) {}

  async run(
    { query }: z.output<typeof input>,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const uploads = await this.attachments.list(scope);
    const folder = await this.folders.of(scope);
    const shelf = folder ? await this.shelves.gather(folder, signal) : NO_FOLDER;
    const { parsed } = shelf;
    const limit = this.settings.WAGGLE_SEARCH_PASSAGES;
    // Never the person's other files: the conversation may be shared later.
    const reach = { workspaceId: scope.workspaceId, conversationIds: [scope.conversationId] };
    const found = await this.search.find(query, { reach, parsed }, limit);
    const excerpts = found.map((excerpt) => ({
      ...excerpt,
      title: uploads.find(({ id }) => id === excerpt.fileId)?.name ?? excerpt.title,
    }));

    const searched = parsed.length + uploads.filter(({ status }) => status === 'ready').length;
    const outcome = `Searched ${counted(searched, 'file')} and found ${counted(excerpts.length, 'passage')}.`;
    return { ok: true, text: [outcome, ...gaps(uploads, shelf, excerpts)].join(' '), excerpts };
  }
}
