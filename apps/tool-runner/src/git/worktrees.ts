import { readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { WaggleError, type DiskOwner, type ToolScope } from '@waggle/contracts';
import {
  StoredWorktrees,
  type AttachedFolder,
  type Worktree,
  type WorktreeKey,
} from '@waggle/knowledge';
import { isId, Settings } from '@waggle/platform';
import { listIfPresent, poll, tryLock } from '@waggle/servers';
import { Folder } from '../folder/folder.js';
import { attachedAt, resolved } from '../folder/roots.js';
import { Turns } from '../folder/turns.js';
import { changesBetween } from './changes.js';
import { originOf } from './origin.js';
import { Repository } from './repository.js';

type Scope = Pick<ToolScope, 'conversationId'>;
type State = Omit<Worktree, 'revision' | 'files'>;

/** A worktree on disk. */
export interface Built {
  repository: Repository;
  folder: Folder;
  state: State;
}

const WHOLE = { recursive: true, force: true };
const UNCOMMITTED = 'Uncommitted changes of the attached checkout';

function keyOf({ conversationId }: Scope, { id }: AttachedFolder): WorktreeKey {
  return { conversationId, folderId: id };
}

function branchOf({ conversationId }: Scope): string {
  return `waggle/${conversationId.slice(-12)}`;
}

/**
 * Each conversation's own copy of a repository that it has changed. A change counts once it is in
 * `StoredWorktrees`. The disk is a cache, which is built again when its mark is not the revision.
 */
@Injectable()
export class Worktrees {
  private readonly turns = new Turns();

  constructor(
    private readonly stored: StoredWorktrees,
    private readonly settings: Settings,
  ) {}

  /** What a conversation sees of an attached folder: its worktree, or else the folder itself. */
  async folderFor(scope: Scope, attached: AttachedFolder): Promise<Folder> {
    const folder = await attachedAt(attached.path, this.settings);
    const key = keyOf(scope, attached);
    const worktree = attached.repository && (await this.stored.find(key));
    if (!worktree) return folder;
    if (!(await this.isBuilt(worktree)))
      await this.inspect(scope, attached, () => Promise.resolve());
    return this.folderIn(this.homeOf(key));
  }

  /** Without a worktree, `look` gets a repository on the attached checkout's commit. */
  inspect<Result>(
    scope: Scope,
    attached: AttachedFolder,
    look: (repository: Repository, worktree?: Worktree) => Promise<Result>,
  ): Promise<Result> {
    return this.locked(keyOf(scope, attached), async (worktree, home) => {
      if (worktree) return look((await this.open(scope, attached, worktree)).repository, worktree);
      try {
        await rm(home, WHOLE);
        const repository = await this.repositoryIn(home, attached);
        await repository.create(branchOf(scope));
        return await look(repository);
      } finally {
        await rm(home, WHOLE);
      }
    });
  }

  /** The first change makes the worktree. One that throws leaves nothing behind. */
  change(
    scope: Scope,
    attached: AttachedFolder,
    work: (built: Built) => Promise<Partial<State>>,
  ): Promise<Worktree> {
    return this.locked(keyOf(scope, attached), async (before, home) => {
      try {
        const built = await this.open(scope, attached, before);
        await rm(join(home, 'mark'), WHOLE);
        const saved = await this.save(built, { ...built.state, ...(await work(built)) }, before);
        await writeFile(join(home, 'mark'), saved.revision);
        return saved;
      } catch (error) {
        await rm(home, WHOLE);
        throw error;
      }
    });
  }

  /** Builds the files as the conversation has them in `home`, for a program to work on. */
  async copy(scope: Scope, attached: AttachedFolder, home: string): Promise<Built> {
    const key = keyOf(scope, attached);
    return this.locked(key, (worktree) => this.build(scope, attached, home, worktree));
  }

  async removeCopies(owner: DiskOwner): Promise<void> {
    const all = join(this.settings.WAGGLE_DATA_DIR, 'worktrees');
    const conversations = 'folderId' in owner ? listIfPresent(all) : [owner.conversationId];
    for (const conversationId of conversations.filter(isId)) {
      for (const folderId of listIfPresent(join(all, conversationId))) {
        if ('folderId' in owner && folderId !== owner.folderId) continue;
        await this.locked({ conversationId, folderId }, (_, home) => rm(home, WHOLE));
      }
    }
  }

  private async open(scope: Scope, attached: AttachedFolder, worktree?: Worktree): Promise<Built> {
    const home = this.homeOf(keyOf(scope, attached));
    if (worktree && (await this.isBuilt(worktree))) {
      const repository = await this.repositoryIn(home, attached);
      return { repository, folder: await this.folderIn(home), state: worktree };
    }
    await rm(home, WHOLE);
    const built = await this.build(scope, attached, home, worktree);
    if (worktree) await writeFile(join(home, 'mark'), worktree.revision);
    return built;
  }

  private async build(scope: Scope, attached: AttachedFolder, home: string, worktree?: Worktree) {
    const repository = await this.repositoryIn(home, attached);
    await repository.create(branchOf(scope));
    if (worktree) {
      const input = await buffer(await this.stored.open(worktree, 'pack'));
      await repository.git(['index-pack', '--stdin'], { input });
    }
    const state = worktree ?? (await this.begin(scope, attached, repository));
    await Promise.all([
      repository.checkOut(state.tree),
      repository.git(['update-ref', 'HEAD', state.head]),
    ]);
    return { repository, folder: await this.folderIn(home), state };
  }

  /** It starts from the files that the conversation has been reading, committed or not. */
  private async begin(scope: Scope, attached: AttachedFolder, repository: Repository) {
    const { head: origin, tree } = await repository.checkoutState();
    const isClean = tree === (await repository.text(['rev-parse', `${origin}^{tree}`]));
    const base = isClean ? origin : await repository.commit(tree, origin, UNCOMMITTED, 'Waggle');
    const names = { folderName: attached.name, branch: branchOf(scope) };
    return { ...keyOf(scope, attached), ...names, origin, base, head: base, tree, commits: 0 };
  }

  private async save({ repository }: Built, state: State, before?: Worktree): Promise<Worktree> {
    const { origin, base, head, tree } = state;
    const input = [head, tree, `^${origin}`, `^${origin}^{tree}`, ''].join('\n');
    const [{ files, patch }, pack] = await Promise.all([
      changesBetween(repository, base, tree, { binary: true }),
      repository.git(['pack-objects', '--revs', '--stdout', '-q'], { input }),
      repository.git(['update-ref', 'HEAD', head]),
    ]);
    return this.stored.save({ ...state, files }, { patch, pack }, before);
  }

  private async repositoryIn(home: string, attached: AttachedFolder) {
    const origin = await originOf(attached.path, this.settings);
    return new Repository(
      { gitDir: join(home, 'git'), files: join(home, 'files') },
      origin,
      this.settings,
    );
  }

  private async folderIn(home: string): Promise<Folder> {
    return new Folder(await resolved(join(home, 'files')));
  }

  private async isBuilt(worktree: Worktree): Promise<boolean> {
    const mark = await readFile(join(this.homeOf(worktree), 'mark'), 'utf8').catch(() => '');
    return mark === worktree.revision;
  }

  private homeOf({ conversationId, folderId }: WorktreeKey): string {
    return join(this.settings.WAGGLE_DATA_DIR, 'worktrees', conversationId, folderId);
  }

  /** Tool-runners on one machine share its data folder. */
  private locked<Result>(
    key: WorktreeKey,
    work: (worktree: Worktree | undefined, home: string) => Promise<Result>,
  ): Promise<Result> {
    const home = this.homeOf(key);
    const lock = join(
      this.settings.WAGGLE_DATA_DIR,
      'worktrees',
      `${key.conversationId}.${key.folderId}`,
    );
    return this.turns.take(home, async () => {
      const release = await poll(() => tryLock(lock), this.settings.WAGGLE_GIT_TIMEOUT_MS);
      if (!release)
        throw new WaggleError('CONFLICT', 'Another call holds the worktree. Try again.');
      try {
        return await work(await this.stored.find(key), home);
      } finally {
        release();
        // Each goes only if it is empty.
        for (const folder of [lock, dirname(home)]) await rmdir(folder).catch(() => undefined);
      }
    });
  }
}
