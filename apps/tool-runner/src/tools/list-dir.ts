import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import { Attachments, isInLibrary, LIBRARY, type Upload } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import type { Entry } from '../folder/folder.js';
import { Folders } from '../folder/folders.js';
import { cleanPath, noSuchPath } from '../folder/paths.js';
import type { Tool } from './tool.js';
import { counted } from './wording.js';

const input = z.strictObject({
  path: z.string().optional().describe('Omit for the top level.'),
  offset: z.int().min(0).optional(),
});

function describeUpload({ name, status, error, bytes, pageCount }: Upload): string {
  const size = pageCount ? counted(pageCount, 'page') : counted(bytes, 'byte');
  const state = { ready: size, processing: 'still being read', failed: `unreadable: ${error}` };
  return `${name} (upload, ${state[status]})`;
}

/** An upload takes the plain name, so the folder's file of that name goes by `./name`. */
function describeEntry({ path, stats }: Entry, uploads: Upload[]): string {
  if (stats.isDirectory()) return `${path}/`;
  const prefix = uploads.some(({ name }) => name === path) ? './' : '';
  return `${prefix}${path} (${counted(stats.size, 'byte')})`;
}

@Injectable()
export class ListDir implements Tool<typeof input> {
  readonly name = 'list_dir';
  readonly description = "List a folder. The top level holds the user's uploads too.";
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly attachments: Attachments,
    private readonly folders: Folders,
    private readonly settings: Settings,
  ) {}

  async run(given: z.output<typeof input>, scope: ToolScope): Promise<ToolResult> {
    const all = await this.attachments.list(scope);
    const library = all.filter(isInLibrary);
    const inLibrary = library.length > 0 && given.path?.replace(/\/$/, '') === LIBRARY;
    const path = inLibrary ? '' : cleanPath(given.path ?? '');
    const uploads = inLibrary ? library : all.filter((upload) => !isInLibrary(upload));
    const folder = inLibrary ? undefined : await this.folders.of(scope);
    const entry = await folder?.find(path);
    if (entry ? entry.stats.isFile() : uploads.some(({ name }) => name === path)) {
      throw new WaggleError('BAD_USER_INPUT', `"${path}" is a file. Use read_file.`);
    }
    if (path && !entry) throw noSuchPath(path);

    const items = [
      ...(path ? [] : uploads),
      ...(folder && entry ? await folder.children(entry) : []),
    ];
    const { offset = 0 } = given;
    const end = offset + this.settings.WAGGLE_LIST_ENTRIES;
    const page = items.slice(offset, end);
    const entries = (await folder?.findAll(page.filter((item) => typeof item === 'string'))) ?? [];
    const lines = [
      ...page.filter((item) => typeof item !== 'string').map(describeUpload),
      ...entries.map((found) => describeEntry(found, uploads)),
    ].map((line) => line.replace(/\p{Cc}/gu, '?'));
    if (library.length > 0 && !inLibrary && !path && offset === 0) lines.unshift(`${LIBRARY}/`);
    if (end < items.length) lines.push(`${items.length - end} more: list on with offset ${end}.`);
    return { ok: true, text: lines.join('\n') || 'There are no files here.' };
  }
}
