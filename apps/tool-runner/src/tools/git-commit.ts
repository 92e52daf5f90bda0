import { Inject, Injectable } from '@nestjs/common';
import { Usernames } from '@waggle/access';
import { WaggleError, type ToolRequest, type ToolResult, type ToolScope } from '@waggle/contracts';
import type { AttachedFolder, Worktree } from '@waggle/knowledge';
import { storable } from '@waggle/platform';
import { ShownPreviews } from '@waggle/runs';
import { z } from 'zod';
import { changesBetween } from '../git/changes.js';
import { GitTool, listChanges, repositoryPath } from '../git/git-tool.js';
import type { Repository } from '../git/repository.js';
import type { Tool } from './tool.js';

const input = z.strictObject({
  message: z
    .string()
    .trim()
    .min(1)
    .max(10_000)
    .refine((message) => !message.includes('\0'), 'must not hold a NUL character'),
  path: repositoryPath,
});
type Input = z.output<typeof input>;
type State = Pick<Worktree, 'branch' | 'head' | 'tree'>;

function nothingToCommit(): WaggleError {
  return new WaggleError('CONFLICT', 'This conversation has no uncommitted change there.');
}

@Injectable()
export class GitCommit extends GitTool implements Tool<typeof input> {
  readonly name = 'git_commit';
  readonly description = "Commit all uncommitted changes to this conversation's branch.";
  readonly input = input;
  readonly risk = 'write';
  readonly repeatable = false;

  @Inject(ShownPreviews) private readonly previews!: ShownPreviews;
  @Inject(Usernames) private readonly usernames!: Usernames;

  async preview({ path }: Input, scope: ToolScope): Promise<string> {
    const { attached } = await this.locate(scope, path);
    return this.worktrees.inspect(scope, attached, (repository, worktree) => {
      if (!worktree) throw nothingToCommit();
      return this.describe(attached, repository, worktree);
    });
  }

  async run({ path, message }: Input, call: ToolRequest): Promise<ToolResult> {
    const { attached } = await this.locate(call, path);
    const [approved, author] = await Promise.all([
      this.previews.of(call),
      this.usernames.of(call.personId),
    ]);
    const { head, branch } = await this.worktrees.change(
      call,
      attached,
      async ({ repository, state }) => {
        if ((await this.describe(attached, repository, state)) !== approved) {
          throw new WaggleError(
            'CONFLICT',
            'The files have changed since this was approved, so nothing was committed. Call git_commit again.',
          );
        }
        const commit = await repository.commit(state.tree, state.head, message, author);
        return { head: commit, commits: state.commits + 1 };
      },
    );
    return {
      ok: true,
      text: `Committed ${head.slice(0, 12)} on ${branch}. The user can download the patch.`,
    };
  }

  /** The tree's id stands for all of the content, also where the diff is cut. */
  private async describe(attached: AttachedFolder, repository: Repository, state: State) {
    const { files, patch } = await changesBetween(repository, state.head, state.tree);
    if (files.length === 0) throw nothingToCommit();
    const heading = `Commit tree ${state.tree} to ${state.branch}`;
    const text = [heading, ...listChanges(attached, files), '', String(patch)].join('\n');
    const limit = this.settings.WAGGLE_WRITE_CHARS;
    return storable(text.length > limit ? `${text.slice(0, limit)}\n[cut]` : text);
  }
}
