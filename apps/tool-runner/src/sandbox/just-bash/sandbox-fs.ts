import { posix } from 'node:path';
import { messageOf } from '@waggle/contracts';
import { InMemoryFs, type FsStat } from 'just-bash';
import { isWithin } from '../../folder/folder.js';
import { MB, WORK, type Job } from '../sandbox.js';
import { bytesOf, type TreeSource } from '../tree.js';
import { HoldsKey } from '../visible.js';
import { fault, Mounts } from './mounted.js';

type Given<Method extends keyof InMemoryFs> = InMemoryFs[Method] extends (
  ...given: infer List
) => unknown
  ? List
  : never;

/** For the stubs that just-bash writes of its commands. */
const SYSTEM_BYTES = 2 ** 16;

/** Python and JavaScript get a file in one piece, and take a larger one for missing. */
const LARGEST_FOR_CODE = 8 * MB;

const MAX_NOTES = 3;

/** Read-only mounts over a file system in memory. Nothing that is written reaches the host. */
export class SandboxFs extends InMemoryFs {
  /** Causes that just-bash reports as a missing file or a bare I/O error. */
  readonly notes = new Set<string>();
  full = false;
  private readonly mounts: Mounts;

  private constructor(private readonly job: Job) {
    const bytes = Math.max(job.limits.diskMb * MB, job.scratch ? bytesOf(job.scratch) : 0);
    super({}, { maxTotalBytes: bytes + Buffer.byteLength(job.input) + SYSTEM_BYTES });
    this.mounts = new Mounts(job.mounts);
  }

  static of(job: Job): SandboxFs {
    const fs = new SandboxFs(job);
    const parents = job.mounts.map(({ at }) => posix.dirname(at));
    for (const path of [WORK, '/tmp', ...parents]) fs.mkdirSync(path, { recursive: true });
    for (const [path, content] of job.scratch ?? []) {
      if (content) fs.writeFileSync(`${WORK}/${path}`, content);
      else fs.mkdirSync(`${WORK}/${path}`, { recursive: true });
    }
    return fs;
  }

  /** The working folder as it is in memory, without its mounts. */
  work(): TreeSource {
    return {
      list: async (folder) =>
        (await super.readdirWithFileTypes(posix.join(WORK, folder))).map(({ name }) => name),
      read: (file) => super.readFileBuffer(`${WORK}/${file}`),
      measure: async (path) => {
        const { isFile, isDirectory, size } = await super.lstat(`${WORK}/${path}`);
        if (isDirectory) return 'folder';
        return isFile ? size : undefined;
      },
    };
  }

  async mountedNames(): Promise<Set<string>> {
    return new Set(await this.mounts.namesIn(WORK));
  }

  override async readFileBuffer(path: string): Promise<Uint8Array> {
    const reading = (await this.mounted(path))?.read() ?? super.readFileBuffer(path);
    const content = await reading.catch((error: unknown) => {
      if (!(error instanceof HoldsKey)) throw error;
      this.note(`${path} holds a private key, and cannot be read.`);
      throw fault('EACCES', path);
    });
    if (content.length > LARGEST_FOR_CODE && this.job.program.language !== 'shell') {
      this.note(`Code cannot open a file of over 8 MB here, such as ${path}. Use run_command.`);
    }
    return content;
  }

  override async stat(path: string): Promise<FsStat> {
    return (await this.mounted(path))?.stat() ?? super.stat(path);
  }

  override async lstat(path: string): Promise<FsStat> {
    const mounted = await this.mounted(path);
    if (!mounted) return super.lstat(path);
    const stats = await mounted.stat();
    if (!(await mounted.target())) return stats;
    return { ...stats, isFile: false, isDirectory: false, isSymbolicLink: true };
  }

  override exists(path: string): Promise<boolean> {
    return this.stat(path).then(
      () => true,
      () => false,
    );
  }

  override async readlink(path: string): Promise<string> {
    const mounted = await this.mounted(path);
    if (!mounted) return super.readlink(path);
    return (await mounted.target()) ?? Promise.reject(fault('EINVAL', path));
  }

  override async realpath(path: string): Promise<string> {
    return (await this.mounted(path))?.realpath() ?? super.realpath(path);
  }

  override async readdir(path: string): Promise<string[]> {
    const mounted = await this.mounted(path);
    if (mounted) return mounted.list();
    const own = (await super.readdirWithFileTypes(path)).map(({ name }) => name);
    return [...new Set([...own, ...(await this.mounts.namesIn(posix.resolve('/', path)))])].sort();
  }

  override async readdirWithFileTypes(path: string) {
    const entries = (await this.readdir(path)).map(async (name) => {
      const { isFile, isDirectory, isSymbolicLink } = await this.lstat(posix.join(path, name));
      return { name, isFile, isDirectory, isSymbolicLink };
    });
    return Promise.all(entries);
  }

  override writeFile(...given: Given<'writeFile'>) {
    return this.change([given[0]], () => super.writeFile(...given));
  }

  override appendFile(...given: Given<'appendFile'>) {
    return this.change([given[0]], () => super.appendFile(...given));
  }

  override mkdir(...given: Given<'mkdir'>) {
    return this.change([given[0]], () => super.mkdir(...given));
  }

  override createExclusive(...given: Given<'createExclusive'>) {
    return this.change([given[0]], () => super.createExclusive(...given));
  }

  override rm(...given: Given<'rm'>) {
    return this.change([given[0]], () => super.rm(...given));
  }

  override async cp(...given: Given<'cp'>) {
    const [from, to] = given;
    if (await this.mounted(from)) return this.writeFile(to, await this.readFileBuffer(from));
    return this.change([to], () => super.cp(...given));
  }

  override mv(from: string, to: string) {
    return this.change([from, to], () => super.mv(from, to));
  }

  override chmod(path: string, mode: number) {
    return this.change([path], () => super.chmod(path, mode));
  }

  override symlink(target: string, path: string) {
    return this.change([path], () => super.symlink(target, path));
  }

  override link(existing: string, path: string) {
    return this.change([existing, path], () => super.link(existing, path));
  }

  override utimes(...given: Given<'utimes'>) {
    return this.change([given[0]], () => super.utimes(...given));
  }

  private mounted(path: string) {
    return this.mounts.at(posix.resolve('/', path));
  }

  private async change(paths: string[], write: () => Promise<void>): Promise<void> {
    const open = ['/tmp', '/dev/fd', ...(this.job.scratch ? [WORK] : [])];
    for (const path of paths.map((given) => posix.resolve('/', given))) {
      if (path === '/dev/null') return;
      const isOpen = path !== WORK && open.some((folder) => isWithin(folder, path));
      if (isOpen && !(await this.mounted(path))) continue;
      this.note(`${path} is read-only.`);
      throw fault('EROFS', path);
    }
    await write().catch((error: unknown) => {
      this.full ||= messageOf(error).startsWith('ENOSPC');
      throw error;
    });
  }

  private note(text: string): void {
    if (this.notes.size < MAX_NOTES) this.notes.add(text);
  }
}
