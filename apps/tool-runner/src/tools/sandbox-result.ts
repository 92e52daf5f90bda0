import { madeFrom, type ToolResult } from '@waggle/contracts';
import type { SandboxResult } from '../sandbox/sandbox.js';
import type { Provenance } from '../sandbox/upload-mounts.js';
import { someOf } from './wording.js';

const CUT_MARK = '[output cut]';

/** Walls that programs report in words which would have a model try again. */
const HINTS: [sign: RegExp, hint: string][] = [
  [
    /fetch failed|network (access|is unreachable)|Connection refused|name resolution|socket|urlopen|\/dev\/tcp\//i,
    'The sandbox has no network.',
  ],
  [/(fork|subprocess)[^]*(not implemented|not support)/, 'This sandbox cannot start processes.'],
];

/** All that was printed may be a file's content, so it becomes one source under this title. */
export function resultOf(title: string, result: SandboxResult, from?: Provenance): ToolResult {
  const { ending, stdout, stderr, cut, notes, written } = result;
  const ok = 'exitCode' in ending && ending.exitCode === 0;
  const printed = [stdout.trimEnd(), cut ? CUT_MARK : '', stderr.trimEnd()].filter(Boolean);
  const sentences = [
    ...('exitCode' in ending ? [`Exit code ${ending.exitCode}.`] : []),
    ...notes,
    ...(from?.notes ?? []),
    ...HINTS.filter(([sign]) => !ok && sign.test(stderr)).map(([, hint]) => hint),
    ...(cut ? ['The output was too long and is cut. Print less to see the rest.'] : []),
    ...('exitCode' in ending && printed.length === 0 ? ['It printed nothing.'] : []),
    ...(written.length > 0 ? [`Wrote ${someOf(written)}.`] : []),
  ];
  const shown = {
    ok,
    text: sentences.join(' ').replace(/\p{Cc}/gu, '?'),
    excerpts: printed.length > 0 ? [{ title, text: printed.join('\n') }] : [],
  };
  return madeFrom(shown, from?.fileIds ?? []);
}
