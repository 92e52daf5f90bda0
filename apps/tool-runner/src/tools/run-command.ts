import { Injectable } from '@nestjs/common';
import type { ToolResult, ToolScope } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import { ConversationFiles } from '../sandbox/conversation-files.js';
import type { SandboxResult } from '../sandbox/sandbox.js';
import { Sandboxes } from '../sandbox/sandboxes.js';
import { resultOf } from './sandbox-result.js';
import type { Tool } from './tool.js';

/** The only programs in the sandbox. Its read-only mounts stop those that can also write. */
const COMMANDS = [
  ...['pwd', 'ls', 'cat', 'head', 'tail', 'wc', 'grep', 'rg', 'find', 'xargs', 'tree', 'stat'],
  ...['du', 'sort', 'uniq', 'cut', 'tr', 'sed', 'awk', 'jq', 'diff', 'comm', 'join', 'paste'],
  ...['nl', 'tac', 'od', 'base64', 'md5sum', 'sha256sum', 'basename', 'dirname', 'seq', 'date'],
  ...['echo', 'printf', 'true', 'false'],
];

/** In UTF-8, this still fits into one argument of a Linux program. */
const MAX_COMMAND_CHARS = 30_000;
const TITLE_CHARS = 80;

const input = z.strictObject({
  command: z
    .string()
    .min(1)
    .max(MAX_COMMAND_CHARS)
    .refine((command) => !command.includes('\0'), 'must not hold a NUL character'),
});

/** Only chooses the message: the program was not there to be run. */
function calledUnlisted(command: string, { ending, stderr }: SandboxResult): boolean {
  if ('exitCode' in ending && ending.exitCode === 127) return true;
  if (/: command not (found|available)|^xargs: \S+: No such file/m.test(stderr)) return true;
  const executed = [...command.matchAll(/-(?:exec|ok)(?:dir)?\s+(\S+)/g)];
  return executed.some(([, name = '']) => !COMMANDS.includes(name) && stderr.includes(name));
}

@Injectable()
export class RunCommand implements Tool<typeof input> {
  readonly name = 'run_command';
  readonly description =
    'Run a read-only shell command on the files, at the paths of list_dir: ls, cat, head, wc, grep, find, sort, awk, jq and the like, with pipes and globs.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly sandboxes: Sandboxes,
    private readonly files: ConversationFiles,
    private readonly settings: Settings,
  ) {}

  offered(): Promise<boolean> {
    return Promise.resolve(this.settings.WAGGLE_RUN_COMMAND);
  }

  async run(
    { command }: z.output<typeof input>,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const { mounts, ...provenance } = await this.files.readOnly(scope, command);
    const ran = await this.sandboxes.run({
      program: { language: 'shell', script: command, commands: COMMANDS },
      mounts,
      signal,
    });
    const line = [...command.trim().replace(/\s+/g, ' ')];
    const title = `$ ${line.slice(0, TITLE_CHARS).join('')}${line.length > TITLE_CHARS ? '…' : ''}`;
    const result = resultOf(title, ran, provenance);
    if (!calledUnlisted(command, ran)) return result;
    const refusal = `Refused: only these commands can be run: ${COMMANDS.join(', ')}.`;
    return { ...result, ok: false, text: [refusal, ...ran.notes].join(' ') };
  }
}
