import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolScope } from '@waggle/contracts';
import type { AttachedFolder } from '@waggle/knowledge';
import { Worktrees } from '../git/worktrees.js';
import { isWithin, type Folder } from './folder.js';
import { Folders } from './folders.js';
import { folded } from './secrets.js';
import { Setups } from './setups.js';
import { Turns } from './turns.js';
import { splitTop } from './view.js';

/** A file that is to be written. */
export interface Target {
  /** As a model names it. */
  path: string;
  folder: Folder;
  /** Its path within `folder`. */
  inner: string;
  repository?: AttachedFolder;
}

/** The one way that tools change files: a repository's in a worktree, and any other in place. */
@Injectable()
export class Writes {
  private readonly turns = new Turns();

  constructor(
    private readonly folders: Folders,
    private readonly setups: Setups,
    private readonly worktrees: Worktrees,
  ) {}

  /** Throws unless the clean `path` is one that a tool may write. */
  async target(scope: ToolScope, path: string, verb: 'create' | 'edit'): Promise<Target> {
    const refuse = (cause: string) =>
      new WaggleError('CONFLICT', `Cannot ${verb} ${JSON.stringify(path)}: ${cause}`);
    const { folders } = await this.setups.current(scope.workspaceId);
    const [top, rest] = splitTop(path);
    const attached = folders.find(({ name }) => name === top);
    const folder = await (attached
      ? this.worktrees.folderFor(scope, attached)
      : this.folders.own(scope));
    const inner = attached ? rest : path;
    if (!folder || !inner) {
      throw refuse(`name a file in one of ${folders.map(({ name }) => `${name}/`).join(', ')}.`);
    }

    const repository = attached?.repository ? attached : undefined;
    const place = join(folder.root, inner);
    // Programs of the host obey hidden files. None runs in a worktree.
    const isHidden = !repository && inner.split('/').some((name) => name.startsWith('.'));
    if (isHidden || !folder.allows(place)) {
      throw refuse('hidden names and those of secret files are not allowed. Choose another.');
    }
    if (/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u.test(path)) {
      throw refuse('the name holds a control character. Choose another.');
    }
    const checkout = folders.find(
      (other) => other.repository && isWithin(folded(other.path), folded(place)),
    );
    if (checkout && !repository) {
      throw refuse(`it lies in a repository. Use its path under ${checkout.name}/.`);
    }
    return { path, folder, inner, repository };
  }

  /** `write` must check again what it relies on: it may get another folder than the target had. */
  async change(scope: ToolScope, target: Target, write: (place: Target) => Promise<void>) {
    const { folder, inner, repository } = target;
    if (!repository) return this.turns.take(join(folder.root, inner), () => write(target));
    await this.worktrees.change(scope, repository, async (worktree) => {
      await write({ ...target, folder: worktree.folder });
      return { tree: await worktree.repository.add(inner) };
    });
  }
}
