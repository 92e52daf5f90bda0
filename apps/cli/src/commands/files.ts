import { WaggleError } from '@waggle/contracts';
import { validate as isId } from 'uuid';
import { allPages } from '../api/api.js';
import { download } from '../api/download.js';
import { withSession, type Session, type SessionOptions } from '../api/session.js';
import {
  AddToLibraryDocument,
  DeleteFileDocument,
  LibraryFilesDocument,
  MyFilesDocument,
  RemoveFromLibraryDocument,
  ReplaceLibraryFileDocument,
  SearchPassagesDocument,
  type AddToLibraryMutation,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';
import { attach } from '../talk/attachments.js';
import { inWords, oneLine } from '../terminal/text.js';

type Printing = SessionOptions & { json?: boolean };

function documents({ api, workspaceId }: Session, name?: string) {
  return allPages(
    async (after) => (await api.request(LibraryFilesDocument, { workspaceId, name, after })).page,
  );
}

function uploads({ api, workspaceId }: Session) {
  return allPages(
    async (after) => (await api.request(MyFilesDocument, { workspaceId, after })).page,
  );
}

async function idOf(session: Session, file: string): Promise<string> {
  if (isId(file)) return file;
  const name = file.normalize();
  const found = (await documents(session, name)).find(({ libraryName }) => libraryName === name);
  if (found) return found.id;
  throw new WaggleError('NOT_FOUND', `The library has no "${file}". See waggle files list.`);
}

function printPlaced({ file }: AddToLibraryMutation): void {
  print(`${file.id}  v${file.version}  ${file.libraryName}`);
}

export function list(options: Printing & { mine?: boolean }): Promise<void> {
  return withSession(options, async (session) => {
    const files = await (options.mine ? uploads(session) : documents(session));
    if (options.json) return printJson(files);
    if (files.length === 0) progress('There are no files.');
    for (const { id, version, libraryName, name, status } of files) {
      const state = status === 'READY' ? '' : ` (${inWords(status)})`;
      print(`${id}  v${version}  ${libraryName ?? name}${state}`);
    }
  });
}

/** A file that cannot be read is named, and the others are still added. */
export function add(paths: string[], options: SessionOptions): Promise<void> {
  return withSession(options, async (session) => {
    for (const path of paths) {
      try {
        const fileId = await attach(session, path);
        printPlaced(await session.api.request(AddToLibraryDocument, { fileId }));
      } catch (error) {
        if (!(error instanceof WaggleError) || error.code !== 'BAD_USER_INPUT') throw error;
        progress(error.message);
        process.exitCode = 1;
      }
    }
  });
}

export function replace(file: string, path: string, options: SessionOptions): Promise<void> {
  return withSession(options, async (session) => {
    const fileId = await idOf(session, file);
    const withFileId = await attach(session, path);
    printPlaced(await session.api.once(ReplaceLibraryFileDocument, { fileId, withFileId }));
  });
}

export function remove(file: string, options: SessionOptions): Promise<void> {
  return withSession(options, async (session) => {
    await session.api.once(RemoveFromLibraryDocument, { fileId: await idOf(session, file) });
    progress(`${file} is out of the library.`);
  });
}

export function erase(file: string, options: SessionOptions): Promise<void> {
  return withSession(options, async (session) => {
    const { deleteFile } = await session.api.once(DeleteFileDocument, {
      id: await idOf(session, file),
    });
    progress(`Deleted ${file}${deleteFile.length > 1 ? ` in ${deleteFile.length} versions` : ''}.`);
  });
}

export function get(file: string, options: SessionOptions & { output?: string }): Promise<void> {
  return withSession(options, async (session) =>
    download(session.api, `/api/files/${await idOf(session, file)}`, options.output),
  );
}

export function search(words: string[], options: Printing & { limit: number }): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const variables = { workspaceId, query: words.join(' '), first: options.limit };
    const { searchKnowledge: passages } = await api.request(SearchPassagesDocument, variables);
    if (options.json) return printJson(passages);
    if (passages.length === 0) progress('No passage holds any of these words.');
    for (const { title, page, heading, snippet } of passages) {
      const place = [title, page && `page ${page}`, heading].filter(Boolean).join(', ');
      print(`${oneLine(place)}\n  ${snippet.text}`);
    }
  });
}
