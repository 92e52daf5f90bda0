import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import type { Worktree } from '@waggle/knowledge';
import { z } from 'zod';
import { changesBetween } from '../git/changes.js';
import { GitTool, listChanges, pathWithin } from '../git/git-tool.js';
import type { Repository } from '../git/repository.js';
import type { Tool } from './tool.js';
import { counted } from './wording.js';

const input = z.strictObject({
  path: pathWithin,
  commit: z
    .string()
    .regex(/^[0-9a-f]{4,64}$/)
    .optional()
    .describe('An id from git_log.'),
  offset: z.int().min(0).optional().describe('In characters.'),
});

/** Only the branch's own history: the objects also hold stashes and other people's branches. */
async function sidesOfCommit(repository: Repository, id: string, head: string): Promise<string[]> {
  await repository.git(['merge-base', '--is-ancestor', `${id}^{commit}`, head]).catch(() => {
    throw new WaggleError('NOT_FOUND', `This branch has no commit ${id}. Take an id from git_log.`);
  });
  const line = await repository.text(['rev-list', '--parents', '-1', `${id}^{commit}`, '--']);
  const [commit = '', parent] = line.split(' ');
  return [parent ?? (await repository.text(['mktree'])), commit];
}

async function sidesOf(repository: Repository, worktree?: Worktree, commit?: string) {
  if (commit) return sidesOfCommit(repository, commit, worktree?.head ?? repository.origin.commit);
  const { head, tree } = worktree ?? (await repository.checkoutState());
  return [head, tree];
}

@Injectable()
export class GitDiff extends GitTool implements Tool<typeof input> {
  readonly name = 'git_diff';
  readonly description = "Show a repository's uncommitted changes, or those of one commit.";
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  async run(given: z.output<typeof input>, scope: ToolScope): Promise<ToolResult> {
    const { attached, inner: path } = await this.locate(scope, given.path);
    return this.worktrees.inspect(scope, attached, async (repository, worktree) => {
      const [from = '', to = ''] = await sidesOf(repository, worktree, given.commit);
      const { files, patch } = await changesBetween(repository, from, to, { path });
      const withheld = listChanges(
        attached,
        files.filter((file) => file.withheld),
      );
      const printed = [...withheld, String(patch)].join('\n');
      const notes = [`${counted(files.length, 'file')} changed.`];
      return this.shown(`git diff of ${attached.name}`, printed, notes, given.offset);
    });
  }
}
