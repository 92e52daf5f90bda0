import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './find.js';

export function hasApt(): boolean {
  return existsSync('/usr/bin/apt-get') && existsSync('/usr/bin/dpkg-deb');
}

/** The system's apt and its signed sources, with all state in a folder of ours. Needs no root. */
export class Apt {
  private updated = false;

  constructor(
    private readonly folder: string,
    private readonly limits: { timeout: number; signal?: AbortSignal },
  ) {}

  /** Unpacks the packages, and whatever they need that the system lacks, into `target`. */
  async unpack(packages: string[], target: string): Promise<void> {
    await this.update();
    const archives = join(this.folder, 'archives');
    await rm(archives, { recursive: true, force: true });
    await mkdir(join(archives, 'partial'), { recursive: true });
    const names = await Promise.all(packages.map((name) => this.resolve(name)));
    const flags = ['--yes', '--download-only', '--reinstall', '--no-install-recommends'];
    await this.apt('apt-get', 'install', ...flags, ...names);
    for (const file of (await readdir(archives)).filter((name) => name.endsWith('.deb'))) {
      await run('/usr/bin/dpkg-deb', ['--extract', join(archives, file), target], this.limits);
    }
  }

  /** A package such as "postgresql" is empty, and stands for "postgresql-15". */
  private async resolve(name: string): Promise<string> {
    const dependencies = await this.apt('apt-cache', 'depends', '--important', name);
    return new RegExp(`Depends: (${name}-\\d+)$`, 'm').exec(dependencies)?.[1] ?? name;
  }

  private async update(): Promise<void> {
    if (this.updated) return;
    await mkdir(join(this.folder, 'lists', 'partial'), { recursive: true });
    const hooks = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success'];
    const clear = hooks.map((hook) => `#clear APT::Update::${hook};\n`);
    await writeFile(join(this.folder, 'apt.conf'), clear.join(''));
    // One broken source fails the update, though the others may well have what we need.
    await this.apt('apt-get', 'update').catch(async (error: unknown) => {
      const lists = await readdir(join(this.folder, 'lists'));
      if (!lists.some((name) => name.includes('_Packages'))) throw error;
    });
    this.updated = true;
  }

  private async apt(command: string, ...args: string[]): Promise<string> {
    const options = [
      `Dir::State::Lists=${join(this.folder, 'lists')}`,
      `Dir::Cache=${this.folder}`,
      'Dir::Cache::archives=archives',
      'Dir::Cache::pkgcache=pkgcache.bin',
      'Debug::NoLocking=1',
      'Acquire::Languages=none',
      'APT::Update::Error-Mode=any',
    ].flatMap((option) => ['-o', option]);
    const { stdout } = await run(
      `/usr/bin/${command}`,
      ['-q', '-c', join(this.folder, 'apt.conf'), ...options, ...args],
      { ...this.limits, env: { ...process.env, LC_ALL: 'C' } },
    );
    return stdout;
  }
}
