import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Workspaces } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { DEFAULT_FOLDER, folderPath, seedFolder } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Folder, isWithin } from './folder.js';

/** Which workspace has which folder. */
@Injectable()
export class Folders implements OnModuleInit {
  constructor(
    private readonly workspaces: Workspaces,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    const path = folderPath(this.settings);
    if (!this.settings.WAGGLE_WORKSPACE_DIR) await seedFolder(path);
    const found = await stat(path).catch(() => undefined);
    if (found?.isDirectory()) return;
    throw new WaggleError('BAD_USER_INPUT', 'WAGGLE_WORKSPACE_DIR must be a folder that exists.');
  }

  async hasFolder({ workspaceId }: { workspaceId: string }): Promise<boolean> {
    return workspaceId === (await this.workspaces.firstId());
  }

  async of(scope: { workspaceId: string }): Promise<Folder | undefined> {
    if (!(await this.hasFolder(scope))) return undefined;
    const resolved = (path: string) => realpath(path).catch(() => path);
    const [root, data] = await Promise.all([
      resolved(folderPath(this.settings)),
      resolved(this.settings.WAGGLE_DATA_DIR),
    ]);
    // The default folder is the one part of the data folder that is meant to be seen.
    return new Folder(root, isWithin(join(data, DEFAULT_FOLDER), root) ? undefined : data);
  }
}
