import { Injectable } from '@nestjs/common';
import type { ToolResult, ToolScope } from '@waggle/contracts';
import { z } from 'zod';
import { GitTool, pathWithin } from '../git/git-tool.js';
import type { Tool } from './tool.js';
import { counted } from './wording.js';

const PAGE = 30;

const input = z.strictObject({
  path: pathWithin,
  offset: z.int32().min(0).optional().describe('In commits.'),
});

@Injectable()
export class GitLog extends GitTool implements Tool<typeof input> {
  readonly name = 'git_log';
  readonly description = `List a repository's commits, newest first, ${PAGE} at a time.`;
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  async run({ path, offset = 0 }: z.output<typeof input>, scope: ToolScope): Promise<ToolResult> {
    const { attached, inner } = await this.locate(scope, path);
    const printed = await this.worktrees.inspect(scope, attached, (repository, worktree) =>
      repository.text([
        ...['log', '--format=%h %as %an: %s', `--max-count=${PAGE}`, `--skip=${offset}`],
        ...[worktree?.head ?? repository.origin.commit, '--', ...(inner ? [inner] : [])],
      ]),
    );
    const count = printed ? printed.split('\n').length : 0;
    return this.shown(`git log of ${attached.name}`, printed, [`${counted(count, 'commit')}.`]);
  }
}
