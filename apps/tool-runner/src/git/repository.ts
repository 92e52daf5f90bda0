import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { NOT_SEARCHED } from '../folder/folder.js';
import { runGit, type GitInput, type GitPlace } from './git.js';
import type { Origin } from './origin.js';

/** These outrank every `.gitattributes`: a file is its bytes, and no driver is asked about it. */
const ATTRIBUTES = '* -text -eol -ident -filter -working-tree-encoding !diff !merge !whitespace\n';

/** git's file names are bytes, so lists of them travel as Latin-1. */
export function readable(name: string): string {
  return Buffer.from(name, 'latin1').toString();
}

function listOf(names: string[]): GitInput {
  return { input: Buffer.from(names.map((name) => `${name}\0`).join(''), 'latin1') };
}

/**
 * A git folder of Waggle's own, which borrows the objects of an attached repository and nothing
 * else of it: not its configuration, hooks, index or branches. It lies apart from its files.
 */
export class Repository {
  constructor(
    readonly place: GitPlace,
    readonly origin: Origin,
    private readonly settings: Settings,
  ) {}

  async create(branch: string): Promise<void> {
    const { store, format } = this.origin;
    const lent = (name: string) => readFile(join(store, name)).catch(() => '');
    const contents = {
      HEAD: `ref: refs/heads/${branch}\n`,
      config: `[core]\nrepositoryformatversion = 1\nquotepath = false\n[extensions]\nobjectformat = ${format}\n`,
      shallow: await lent('shallow'),
      'info/exclude': await lent('info/exclude'),
      'info/attributes': ATTRIBUTES,
      'objects/info/alternates': `${join(store, 'objects')}\n`,
    };
    for (const folder of ['refs', 'info', 'objects/info', 'objects/pack']) {
      await mkdir(join(this.place.gitDir, folder), { recursive: true, mode: 0o700 });
    }
    await mkdir(this.place.files);
    for (const [name, content] of Object.entries(contents)) {
      if (content.length > 0) await writeFile(join(this.place.gitDir, name), content);
    }
  }

  git(args: string[], given?: GitInput): Promise<Buffer> {
    return runGit(this.place, this.settings, args, given);
  }

  async text(args: string[], given?: GitInput): Promise<string> {
    return String(await this.git(args, given)).trimEnd();
  }

  /** By the same rule as the file tools. */
  shows(path: string): boolean {
    const { folder } = this.origin;
    return folder.allows(join(folder.root, path));
  }

  /** The attached checkout's commit, and the tree of its files as they are now. */
  async checkoutState(): Promise<{ head: string; tree: string }> {
    const place = { ...this.place, files: this.origin.folder.root };
    const checkout = new Repository(place, this.origin, this.settings);
    await checkout.git(['read-tree', this.origin.commit]);
    return { head: this.origin.commit, tree: await checkout.addAll() };
  }

  /** Writes a tree's files, but for the secret ones, into the empty work tree. */
  async checkOut(tree: string): Promise<void> {
    await this.git(['read-tree', tree]);
    await this.git(['checkout-index', '-u', '-z', '--stdin'], listOf(await this.list('--cached')));
  }

  /** Gives the tree with all that has changed in the work tree, but for what is ignored or secret. */
  async addAll(): Promise<string> {
    const [modified, others] = await Promise.all([this.list('--modified'), this.list('--others')]);
    // A name that ends in a slash is another repository.
    const added = others.filter(
      (name) => !name.endsWith('/') && !name.split('/').some((part) => NOT_SEARCHED.has(part)),
    );
    return this.update([...modified, ...added], ['--remove', '--replace']);
  }

  /** Gives the tree with this file as it is now, even if it is ignored. Never inside a submodule. */
  async add(path: string): Promise<string> {
    const tree = await this.update([Buffer.from(path).toString('latin1')]);
    if ((await this.git(['ls-files', '--', path])).length > 0) return tree;
    throw new WaggleError('CONFLICT', `git cannot hold a file at ${JSON.stringify(path)}.`);
  }

  /** Gives the tree. A patch that does not fit changes nothing. */
  async apply(patch: Buffer): Promise<string> {
    await this.git(['apply', '--index', '--whitespace=nowarn'], { input: patch });
    return this.text(['write-tree']);
  }

  commit(tree: string, parent: string, message: string, author: string): Promise<string> {
    const env = {
      GIT_AUTHOR_NAME: author,
      GIT_AUTHOR_EMAIL: 'agent@waggle.invalid',
      GIT_COMMITTER_NAME: 'Waggle',
      GIT_COMMITTER_EMAIL: 'agent@waggle.invalid',
    };
    return this.text(['commit-tree', '-p', parent, tree], { input: `${message}\n`, env });
  }

  private async update(names: string[], options: string[] = []): Promise<string> {
    const args = ['update-index', '--add', ...options, '-z', '--stdin'];
    if (names.length > 0) await this.git(args, listOf(names));
    return this.text(['write-tree']);
  }

  private async list(kind: string): Promise<string[]> {
    const printed = await this.git(['ls-files', '-z', '--exclude-standard', kind]);
    const names = printed.toString('latin1').split('\0');
    return names.filter((name) => name && this.shows(readable(name)));
  }
}
