import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Workspaces } from '@waggle/access';
import { WaggleError, type ToolScope } from '@waggle/contracts';
import { DEFAULT_FOLDER, folderPath, seedFolder } from '@waggle/knowledge';
import { Log, Settings } from '@waggle/platform';
import { Worktrees } from '../git/worktrees.js';
import { Folder, isWithin, type Files } from './folder.js';
import { resolved } from './roots.js';
import { Setups } from './setups.js';
import { FolderView } from './view.js';

type Place = Pick<ToolScope, 'workspaceId'>;
type Scope = Omit<ToolScope, 'personId'>;

/** Which workspace has which folders. */
@Injectable()
export class Folders implements OnModuleInit {
  constructor(
    private readonly workspaces: Workspaces,
    private readonly setups: Setups,
    private readonly worktrees: Worktrees,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    const path = folderPath(this.settings);
    if (!this.settings.WAGGLE_WORKSPACE_DIR) await seedFolder(path);
    const found = await stat(path).catch(() => undefined);
    if (found?.isDirectory()) return;
    throw new WaggleError('BAD_USER_INPUT', 'WAGGLE_WORKSPACE_DIR must be a folder that exists.');
  }

  async hasFolder({ workspaceId }: Place): Promise<boolean> {
    if (workspaceId === (await this.workspaces.firstId())) return true;
    return (await this.setups.of(workspaceId)).folders.length > 0;
  }

  /** All files of the workspace's folders as this conversation sees them, if there is a folder. */
  async of(scope: Scope): Promise<Files | undefined> {
    const view = await this.viewOf(scope);
    return view.attached.size > 0 ? view : view.own;
  }

  /** A repository that the conversation has changed is its worktree. One out of bounds is absent. */
  async viewOf(scope: Scope): Promise<FolderView> {
    const [own, { folders }] = await Promise.all([
      this.own(scope),
      this.setups.of(scope.workspaceId),
    ]);
    const opened = await Promise.all(
      folders.map(async (attached) => {
        const folder = await this.worktrees.folderFor(scope, attached).catch((error: unknown) => {
          if (!(error instanceof WaggleError)) throw error;
          this.log.warn('An attached folder cannot be used', { path: attached.path, error });
        });
        return folder ? [[attached.name, folder] as const] : [];
      }),
    );
    return new FolderView(own, new Map(opened.flat()));
  }

  /** The folder of `WAGGLE_WORKSPACE_DIR`, which only the first workspace has. */
  async own({ workspaceId }: Place): Promise<Folder | undefined> {
    if (workspaceId !== (await this.workspaces.firstId())) return undefined;
    const [root, data] = await Promise.all([
      resolved(folderPath(this.settings)),
      resolved(this.settings.WAGGLE_DATA_DIR),
    ]);
    // The default folder is the one part of the data folder that is meant to be seen.
    return new Folder(root, isWithin(join(data, DEFAULT_FOLDER), root) ? undefined : data);
  }
}
