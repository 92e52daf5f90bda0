import { Injectable } from '@nestjs/common';
import type { ToolResult, ToolScope } from '@waggle/contracts';
import { z } from 'zod';
import { ConversationFiles } from '../sandbox/conversation-files.js';
import { LANGUAGES } from '../sandbox/sandbox.js';
import { Sandboxes } from '../sandbox/sandboxes.js';
import { Outputs } from './outputs.js';
import { resultOf } from './sandbox-result.js';
import type { Tool } from './tool.js';

const input = z.strictObject({ language: z.enum(LANGUAGES), code: z.string().min(1) });

const KINDS = {
  javascript: { file: '/program/main.js', title: 'Output of JavaScript code' },
  python: { file: '/program/main.py', title: 'Output of Python code' },
};

@Injectable()
export class RunCode implements Tool<typeof input> {
  readonly name = 'run_code';
  readonly description =
    'Run a program and get what it prints. Standard library only, no network. Files are read-only, at the paths of list_dir. Files that it writes there become downloads for the user, and stay for later calls. A *.block.json is shown: {type:table|chart,columns,rows}, a chart also with kind,x,y[].';
  readonly input = input;
  readonly risk = 'read';
  /** A second run would find the files of the first. */
  readonly repeatable = false;

  constructor(
    private readonly sandboxes: Sandboxes,
    private readonly files: ConversationFiles,
    private readonly outputs: Outputs,
  ) {}

  async run(
    { language, code }: z.output<typeof input>,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const { file, title } = KINDS[language];
    const { mounts, scratch, ...provenance } = await this.files.writable(scope, code);
    const result = await this.sandboxes.run({
      program: { language, file },
      mounts: [...mounts, { at: file, text: code }],
      scratch,
      signal,
    });
    const shown = await this.outputs.addTo(
      resultOf(title, result, provenance),
      scope,
      this.files.scratchOf(scope),
      result.written,
    );
    if (result.written.length > 0) await this.outputs.tieScratch(shown, scope);
    return shown;
  }
}
