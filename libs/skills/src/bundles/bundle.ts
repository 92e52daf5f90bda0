import { hash } from 'node:crypto';

export interface BundleFile {
  /** Within its bundle, with forward slashes. */
  path: string;
  /** Changes whenever the content does. */
  id: string;
  size: number;
  read(): Promise<Buffer>;
}

export function fileOf(path: string, content: Buffer | string): BundleFile {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { path, id: hash('sha1', bytes), size: bytes.length, read: () => Promise.resolve(bytes) };
}

/** The folder that holds a path, where `''` is the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** The folders above a path, nearest first, without the top. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAbove(folder)] : [];
}

/** A folder of files, whether they lie on disk, in a zip or in PostgreSQL. It never changes. */
export class Bundle {
  private readonly byPath: Map<string, BundleFile>;
  private byFolder?: Map<string, BundleFile[]>;

  /** Of two files with one path, the later holds. */
  constructor(files: BundleFile[]) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  get files(): BundleFile[] {
    return [...this.byPath.values()];
  }

  /** The same for the same files. */
  get id(): string {
    return hash(
      'sha1',
      this.files
        .map(({ path, id }) => `${path}\0${id}\0`)
        .sort()
        .join(''),
    );
  }

  file(path: string): BundleFile | undefined {
    return this.byPath.get(path);
  }

  /** The file at this path, or all that lie below it. */
  at(path: string): BundleFile[] {
    if (!path) return this.files;
    const file = this.file(path);
    return file ? [file] : (this.folders().get(path) ?? []);
  }

  /** One of its folders, as a bundle of its own. */
  within(folder: string): Bundle {
    if (!folder) return this;
    const files = this.folders().get(folder) ?? [];
    return new Bundle(files.map((file) => ({ ...file, path: file.path.slice(folder.length + 1) })));
  }

  private folders(): Map<string, BundleFile[]> {
    if (this.byFolder) return this.byFolder;
    const byFolder = new Map<string, BundleFile[]>();
    for (const file of this.byPath.values()) {
      for (const folder of foldersAbove(file.path)) {
        if (!byFolder.get(folder)?.push(file)) byFolder.set(folder, [file]);
      }
    }
    return (this.byFolder = byFolder);
  }
}

/** A copy that no longer depends on where the files lie. */
export async function inMemory({ files }: Bundle): Promise<Bundle> {
  const copies = files.map(async (file) => fileOf(file.path, await file.read()));
  return new Bundle(await Promise.all(copies));
}
