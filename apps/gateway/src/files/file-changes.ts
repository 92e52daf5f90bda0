import { Injectable } from '@nestjs/common';
import { Changes, Forbidden, roleIn, type Caller, type Change } from '@waggle/access';
import { notFound, WaggleError } from '@waggle/contracts';
import { Attachments, Deletions, Library, uploadSubject, type Upload } from '@waggle/knowledge';
import { Bus } from '@waggle/platform';
import { Waker } from '@waggle/runs';
import { Eraser } from './eraser.js';
import { VisibleFiles } from './visible-files.js';

/** A file as it is under the lock, with all the versions of its document. */
interface Locked {
  file: Upload;
  versions: Upload[];
}

type FileChange = Pick<Change, 'sql'> & {
  audit: (action: `${string}.${string}`, subject: string, files: Upload[]) => void;
};

/** A private file is its uploader's. A document is for admins, and members who gave a version. */
export function mayChange(caller: Caller, { file, versions }: Locked): boolean {
  if (!file.libraryName) return file.personId === caller.id;
  const role = roleIn(caller, file.workspaceId);
  const contributed = versions.some(({ personId }) => personId === caller.id);
  return role === 'ADMIN' || (role === 'MEMBER' && contributed);
}

function conflict(message: string): never {
  throw new WaggleError('CONFLICT', message);
}

function checkFit({ name, libraryName, status, error }: Upload): void {
  if (libraryName) conflict(`${name} is in the library already.`);
  if (status === 'failed') conflict(`${name} could not be read. ${error}`);
}

/** Changes to the library, and deletions. Each commits with its audit entry. */
@Injectable()
export class FileChanges {
  constructor(
    private readonly visible: VisibleFiles,
    private readonly library: Library,
    private readonly attachments: Attachments,
    private readonly deletions: Deletions,
    private readonly eraser: Eraser,
    private readonly changes: Changes,
    private readonly waker: Waker,
    private readonly bus: Bus,
  ) {}

  add(caller: Caller, id: string): Promise<void> {
    return this.change(caller, [id], async ({ sql, audit }, { file }) => {
      roleIn(caller, file.workspaceId, 'MEMBER');
      if (file.libraryName) return;
      checkFit(file);
      audit('library.added', await this.library.add(sql, file), [file]);
    });
  }

  replace(caller: Caller, id: string, nextId: string): Promise<void> {
    return this.change(caller, [id, nextId], async ({ sql, audit }, old, next) => {
      if (!old.file.libraryName) conflict('Only a file in the library has versions. Add it first.');
      if (!next) throw notFound('file');
      checkFit(next.file);
      const name = await this.library.replace(sql, old.versions, next.file);
      audit('library.replaced', name, [next.file]);
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    return this.change(caller, [id], async ({ sql, audit }, { file, versions }) => {
      if (!file.libraryName) return;
      await this.library.remove(sql, versions);
      audit('library.removed', file.libraryName, versions);
    });
  }

  /** Gives the ids of what it deleted, once their remains have been erased. */
  async delete(caller: Caller, id: string, extent: 'document' | 'version'): Promise<string[]> {
    const { id: fileId } = await this.visible.get(caller, id);
    const waiting = await this.attachments.conversationsOf(fileId);
    const begun = await this.change(caller, [id], async ({ sql, audit }, { file, versions }) => {
      const files = extent === 'document' ? versions : [file];
      const deletions = [];
      for (const each of files) deletions.push(...(await this.deletions.begin(sql, each)));
      // Admins read the log, and a private file's name is not theirs to see.
      audit('file.deleted', file.libraryName ?? file.id, files);
      return deletions;
    });
    for (const deletion of begun) {
      this.bus.publish(uploadSubject(deletion.id), {});
      await this.eraser.erase(deletion);
    }
    await this.waker.wakeConversations(waiting);
    return begun.map((deletion) => deletion.id);
  }

  /** Checks under the lock that the caller may change each file. All must share a workspace. */
  async change<Result>(
    caller: Caller,
    ids: [string, ...string[]],
    work: (change: FileChange, first: Locked, second?: Locked) => Promise<Result>,
  ): Promise<Result> {
    const seen = await Promise.all(ids.map((id) => this.visible.get(caller, id)));
    const workspaceId = seen[0]?.workspaceId ?? '';
    const fileIds = seen.map(({ id }) => id);
    return this.changes.quietly(async ({ sql, audit: record }) => {
      const documents = await this.library.lock(sql, workspaceId, fileIds);
      const locked = documents.flatMap((versions, index) =>
        versions.filter(({ id }) => id === fileIds[index]).map((file) => ({ file, versions })),
      );
      const [first, second] = locked;
      if (!first || !locked.every((each) => mayChange(caller, each))) {
        throw new Forbidden(
          workspaceId,
          'Only the member who uploaded a file may do that, or in the library an admin.',
        );
      }
      const audit: FileChange['audit'] = (action, subject, files) => {
        const details = { fileIds: files.map(({ id }) => id) };
        record({ workspaceId, actorId: caller.id, action, subject, details });
      };
      return work({ sql, audit }, first, second);
    });
  }
}
