import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolRequest, type ToolResult, type ToolScope } from '@waggle/contracts';
import { Attachments } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { ShownPreviews, throughOutage } from '@waggle/runs';
import { z } from 'zod';
import { isSameChange, planEdit, saveEdit } from '../folder/edits.js';
import { Folders } from '../folder/folders.js';
import { cleanPath } from '../folder/paths.js';
import { Writes, type Target } from '../folder/writes.js';
import type { Tool } from './tool.js';

const input = z.strictObject({
  path: z.string().min(1),
  old_text: z.string().min(1).describe('Exact, and found once in the file.'),
  new_text: z.string(),
});
type Input = z.output<typeof input>;

@Injectable()
export class EditFile implements Tool<typeof input> {
  readonly name = 'edit_file';
  readonly description = 'Replace a piece of a text file, once the user approves the diff.';
  readonly input = input;
  readonly risk = 'write';
  readonly repeatable = false;

  constructor(
    private readonly attachments: Attachments,
    private readonly folders: Folders,
    private readonly writes: Writes,
    private readonly previews: ShownPreviews,
    private readonly settings: Settings,
  ) {}

  offered(scope: { workspaceId: string }): Promise<boolean> {
    return this.folders.hasFolder(scope);
  }

  async preview(given: Input, scope: ToolScope): Promise<string> {
    return (await this.plan(given, await this.target(given, scope))).diff;
  }

  async run(given: Input, call: ToolRequest, signal: AbortSignal): Promise<ToolResult> {
    // An outage here would leave the outcome unknown, though nothing has been written yet.
    const [target, approved] = await throughOutage(this.settings, () =>
      Promise.all([this.target(given, call), this.previews.of(call)]),
    );
    await this.writes.change(call, target, async (place) => {
      const edit = await this.plan(given, place);
      if (signal.aborted)
        throw new WaggleError('CONFLICT', 'The call was stopped. Nothing was written.');
      if (!isSameChange(edit.diff, approved)) {
        throw new WaggleError(
          'CONFLICT',
          'The lines around this edit have changed since it was approved, so it was not made. Read the file, and edit it again.',
        );
      }
      await saveEdit(edit);
    });
    return { ok: true, text: `Edited ${target.path}.` };
  }

  private plan({ old_text: old, new_text: fresh }: Input, target: Target) {
    return planEdit(target, old, fresh, this.settings);
  }

  private async target({ path }: Input, scope: ToolScope): Promise<Target> {
    const uploads = await this.attachments.list(scope);
    if (uploads.some(({ name }) => name === path.normalize())) {
      throw new WaggleError('CONFLICT', `"${path}" is an upload, which cannot be edited.`);
    }
    return this.writes.target(scope, cleanPath(path), 'edit');
  }
}
