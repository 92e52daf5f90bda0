import { Injectable } from '@nestjs/common';
import type { ToolResult, ToolScope } from '@waggle/contracts';
import { z } from 'zod';
import { changesBetween } from '../git/changes.js';
import { GitTool, listChanges, repositoryPath } from '../git/git-tool.js';
import type { Tool } from './tool.js';
import { counted } from './wording.js';

const input = z.strictObject({ path: repositoryPath });

@Injectable()
export class GitStatus extends GitTool implements Tool<typeof input> {
  readonly name = 'git_status';
  readonly description = "Show a repository's branch and uncommitted files.";
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  async run({ path }: z.output<typeof input>, scope: ToolScope): Promise<ToolResult> {
    const { attached } = await this.locate(scope, path);
    return this.worktrees.inspect(scope, attached, async (repository, worktree) => {
      const { head, tree } = worktree ?? (await repository.checkoutState());
      const { files } = await changesBetween(repository, head, tree);
      const place = worktree
        ? `On ${worktree.branch}, this conversation's branch, with ${counted(worktree.commits, 'commit')}.`
        : 'This conversation has changed nothing: its first edit starts a branch.';
      const notes = [place, `${counted(files.length, 'file')} uncommitted.`];
      return this.shown(
        `git status of ${attached.name}`,
        listChanges(attached, files).join('\n'),
        notes,
      );
    });
  }
}
