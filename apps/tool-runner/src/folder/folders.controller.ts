import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import { Controller } from '@nestjs/common';
import {
  messageOf,
  WaggleError,
  type FolderPlace,
  type FolderSurvey,
  type RequestOf,
} from '@waggle/contracts';
import { Answers, Settings } from '@waggle/platform';
import { CommandRunner } from '../commands/command-runner.js';
import { originOf } from '../git/origin.js';
import { Folders } from './folders.js';
import { attachedAt, folderAt } from './roots.js';
import { isSecretPath } from './secrets.js';

/** Answers the admin pages, since only a tool-runner need see the folders. */
@Controller()
export class FoldersController {
  constructor(
    private readonly folders: Folders,
    private readonly commands: CommandRunner,
    private readonly settings: Settings,
  ) {}

  @Answers('folders.inspect')
  async inspect(request: RequestOf<'folders.inspect'>): Promise<FolderPlace> {
    const { name } = request;
    const { root: path } = await folderAt(request.path, this.settings);
    if (isSecretPath(name)) {
      throw new WaggleError(
        'BAD_USER_INPUT',
        `"${name}" is a name of secret files. Choose another.`,
      );
    }
    if (await (await this.folders.own(request))?.find(name)) {
      throw new WaggleError(
        'CONFLICT',
        `The workspace's own folder has "${name}". Choose another name.`,
      );
    }
    const repository = Boolean(await lstat(join(path, '.git')).catch(() => undefined));
    await this.check({ path, repository });
    return { path, repository };
  }

  @Answers('folders.survey')
  async survey({ folders }: RequestOf<'folders.survey'>): Promise<FolderSurvey> {
    const faults = folders.map((folder) => this.check(folder).then(() => null, messageOf));
    const bubblewrap = await this.commands.bubblewrap();
    return {
      roots: this.settings.WAGGLE_FOLDER_ROOTS ?? [],
      faults: await Promise.all(faults),
      bubblewrapFault: typeof bubblewrap === 'string' ? bubblewrap : null,
    };
  }

  private async check({ path, repository }: FolderPlace): Promise<void> {
    await (repository ? originOf(path, this.settings) : attachedAt(path, this.settings));
  }
}
