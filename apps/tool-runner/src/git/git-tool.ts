import { Injectable } from '@nestjs/common';
import { WaggleError, type ChangedFile, type ToolResult, type ToolScope } from '@waggle/contracts';
import type { AttachedFolder } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import { cleanPath, noSuchPath } from '../folder/paths.js';
import { isSecretPath } from '../folder/secrets.js';
import { Setups } from '../folder/setups.js';
import { splitTop } from '../folder/view.js';
import { Worktrees } from './worktrees.js';

export const repositoryPath = z.string().optional().describe("The repository's folder.");
export const pathWithin = z
  .string()
  .optional()
  .describe("The repository's folder, or a path in it.");

/** One line for each, with its path as the file tools take it. */
export function listChanges({ name }: AttachedFolder, files: ChangedFile[]): string[] {
  return files.map(({ change, path, withheld }) =>
    `${change}: ${name}/${path}${withheld ? ' (holds a private key: not shown)' : ''}`.replace(
      /\p{Cc}/gu,
      '?',
    ),
  );
}

/** What the git tools share. They exist only in a workspace that has a repository. */
@Injectable()
export abstract class GitTool {
  constructor(
    private readonly setups: Setups,
    protected readonly worktrees: Worktrees,
    protected readonly settings: Settings,
  ) {}

  async offered({ workspaceId }: Pick<ToolScope, 'workspaceId'>): Promise<boolean> {
    return (await this.setups.of(workspaceId)).folders.some(({ repository }) => repository);
  }

  /** The repository that a path lies in, which may go unsaid if there is only one. */
  protected async locate({ workspaceId }: ToolScope, given = '') {
    const path = cleanPath(given);
    if (isSecretPath(path)) throw noSuchPath(path);
    const all = (await this.setups.of(workspaceId)).folders.filter(({ repository }) => repository);
    const [top, inner] = splitTop(path);
    const attached = !path && all.length === 1 ? all[0] : all.find(({ name }) => name === top);
    if (attached) return { attached, inner };
    const names = all.map(({ name }) => name).join(', ');
    throw new WaggleError('BAD_USER_INPUT', `Give a path that starts with a repository: ${names}.`);
  }

  /** What git printed is the repository's content, so it becomes a source. */
  protected shown(title: string, printed: string, notes: string[], offset = 0): ToolResult {
    const end = offset + this.settings.WAGGLE_READ_CHARS;
    const text = printed.slice(offset, end).toWellFormed();
    const more =
      end < printed.length ? [`It is cut at character ${end} of ${printed.length}.`] : [];
    return {
      ok: true,
      text: [...notes, ...more].join(' '),
      excerpts: text ? [{ title, text }] : [],
    };
  }
}
