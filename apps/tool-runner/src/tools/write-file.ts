import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import { Attachments } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { throughOutage } from '@waggle/runs';
import { z } from 'zod';
import { Folders } from '../folder/folders.js';
import { alreadyExists, checkNewFile, createFile } from '../folder/new-files.js';
import { cleanPath } from '../folder/paths.js';
import { Writes } from '../folder/writes.js';
import type { Tool } from './tool.js';
import { counted } from './wording.js';

const input = z.strictObject({
  path: z.string().refine((path) => /[^/\\]$/.test(path), 'must end in a file name'),
  content: z.string(),
});
type Input = z.output<typeof input>;

function additionDiff(path: string, content: string): string {
  const lines = content.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const added = lines.map((line) => `+${line}`).join('');
  const ending = content.endsWith('\n') ? '' : '\n\\ No newline at end of file\n';
  const hunk = content && `@@ -0,0 +1,${lines.length} @@\n${added}${ending}`;
  return `--- /dev/null\n+++ b/${path}\n${hunk}`;
}

@Injectable()
export class WriteFile implements Tool<typeof input> {
  readonly name = 'write_file';
  readonly description = 'Create a new text file, once the user approves. It never overwrites.';
  readonly input = input;
  readonly risk = 'write';
  readonly repeatable = false;

  constructor(
    private readonly attachments: Attachments,
    private readonly folders: Folders,
    private readonly writes: Writes,
    private readonly settings: Settings,
  ) {}

  offered(scope: { workspaceId: string }): Promise<boolean> {
    return this.folders.hasFolder(scope);
  }

  async preview(given: Input, scope: ToolScope): Promise<string> {
    const { path } = await this.check(given, scope);
    return additionDiff(path, given.content);
  }

  async run(given: Input, scope: ToolScope, signal: AbortSignal): Promise<ToolResult> {
    // An outage here would leave the outcome unknown, though nothing has been written yet.
    const target = await throughOutage(this.settings, () => this.check(given, scope));
    if (signal.aborted) return { ok: false, text: 'The call was stopped. Nothing was written.' };
    await this.writes.change(scope, target, async (place) => {
      await checkNewFile(place);
      await createFile(place, given.content);
    });
    const size = counted(Buffer.byteLength(given.content), 'byte');
    return { ok: true, text: `Created ${target.path} (${size}).` };
  }

  private async check(given: Input, scope: ToolScope) {
    const limit = this.settings.WAGGLE_WRITE_CHARS;
    if (given.content.length > limit) {
      throw new WaggleError(
        'BAD_USER_INPUT',
        `The content is longer than ${limit} characters. Split it over several files.`,
      );
    }
    const path = cleanPath(given.path);
    const target = await this.writes.target(scope, path, 'create');
    await checkNewFile(target);
    const uploads = await this.attachments.list(scope);
    if (uploads.some(({ name }) => name === path)) throw alreadyExists(path);
    return target;
  }
}
