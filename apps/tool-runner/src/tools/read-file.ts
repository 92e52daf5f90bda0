import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import {
  Attachments,
  excerptOf,
  PassageStore,
  pieceOf,
  type Origin,
  type Passage,
  type Summary,
  type Upload,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import { FolderFiles } from '../folder/folder-files.js';
import type { Entry, Files } from '../folder/folder.js';
import { Folders } from '../folder/folders.js';
import { cleanPath, noSuchPath } from '../folder/paths.js';
import { sourceText } from '../folder/source-text.js';
import type { Tool } from './tool.js';
import { counted, scanNotes } from './wording.js';

const input = z.strictObject({
  path: z.string().min(1),
  offset: z.int().min(0).optional().describe('In characters.'),
  source: z.boolean().optional().describe('Keeps HTML tags, to edit a file.'),
});

const NOT_YET = 'It is still being read. Try again shortly.';

const IS_PAGE = /\.x?html?$/i;
const SOURCE_HINT = 'For its tags and scripts, which edit_file needs, set source to true.';

interface OpenFile extends Origin, Omit<Summary, 'passageCount' | 'termCount'> {
  hint?: string;
  /** Includes the passages that hold that stretch of the text. */
  passagesFor(from: number, to: number): Promise<Passage[]> | Passage[];
}

function cannotRead(path: string, cause: string): WaggleError {
  return new WaggleError('CONFLICT', `Cannot read "${path}". ${cause}`);
}

@Injectable()
export class ReadFile implements Tool<typeof input> {
  readonly name = 'read_file';
  readonly description = 'Read a text, PDF or Word file. A long one comes in pieces.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly attachments: Attachments,
    private readonly store: PassageStore,
    private readonly folders: Folders,
    private readonly folderFiles: FolderFiles,
    private readonly settings: Settings,
  ) {}

  async run(
    { path, offset = 0, source = false }: z.output<typeof input>,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const file = await this.open(path, source, scope, signal);
    const { title, charCount, pageCount } = file;
    if (charCount === 0) throw cannotRead(path, 'It is a large table: use query_table.');
    if (offset >= charCount) {
      throw cannotRead(path, `Offset ${offset} is past its end: it has ${charCount} characters.`);
    }

    const size = this.settings.WAGGLE_READ_CHARS;
    const { sections, end } = pieceOf(await file.passagesFor(offset, offset + size), offset, size);
    const name = pageCount ? `${title} (${counted(pageCount, 'page')})` : title;
    const extent =
      offset === 0 && end === charCount ? 'all' : `characters ${offset} to ${end} of ${charCount}`;
    const notes = [
      `Read ${extent} of ${name}.`,
      ...(end < charCount
        ? [`To read on, call read_file with offset ${end}${source ? ' and source' : ''}.`]
        : []),
      ...(file.hint ? [file.hint] : []),
      ...scanNotes(title, file),
    ];
    const excerpts = sections.map((section) => excerptOf(file, section));
    return { ok: true, text: notes.join(' '), excerpts };
  }

  /** An upload's exact name means the upload. Any other spelling tries the folder first. */
  private async open(
    given: string,
    source: boolean,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<OpenFile> {
    const uploads = await this.attachments.list(scope);
    const named = (path: string) => uploads.find(({ name }) => name === path.normalize());
    const exact = named(given);
    if (exact) return this.openUpload(exact);

    const path = cleanPath(given);
    const folder = await this.folders.of(scope);
    const entry = await folder?.find(path);
    if (!folder || !entry) {
      const upload = named(path) ?? named(`/${path}`);
      if (!upload) throw noSuchPath(path);
      return this.openUpload(upload);
    }

    if (entry.stats.isDirectory()) throw cannotRead(given, 'It is a folder: use list_dir.');
    if (source) return this.openSource(folder, entry);
    const file = await this.folderFiles.read(folder, entry, signal);
    if (!file) throw cannotRead(path, NOT_YET);
    const hint = IS_PAGE.test(path) ? SOURCE_HINT : undefined;
    if ('fault' in file) throw cannotRead(path, hint ? `${file.fault} ${hint}` : file.fault);
    return { ...file, title: path, hint, passagesFor: () => file.passages };
  }

  private async openSource(folder: Files, entry: Entry): Promise<OpenFile> {
    const refuse = (cause: string) => cannotRead(entry.path, `It has no source to show: ${cause}`);
    const { text } = await sourceText(folder, entry, this.settings.WAGGLE_EDIT_MAX_BYTES, refuse);
    if (!text) throw refuse('it is empty.');
    const passagesFor = () => [{ start: 0, text }];
    return { title: entry.path, charCount: text.length, scannedPages: [], passagesFor };
  }

  private openUpload(upload: Upload): OpenFile {
    const { id, name, status, error } = upload;
    if (status !== 'ready') {
      throw cannotRead(name, error ?? NOT_YET);
    }
    const passagesFor = (from: number, to: number) => this.store.between(id, from, to);
    return { ...upload, title: name, fileId: id, passagesFor };
  }
}
