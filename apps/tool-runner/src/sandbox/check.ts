import type { Settings } from '@waggle/platform';
import { Sandboxes } from './sandboxes.js';
import type { Program } from './sandbox.js';

const WORD = 'héllo';

/** Each copies its input to its output. */
const TRIALS: [what: string, program: Program][] = [
  ['commands', { language: 'shell', script: 'cat', commands: ['cat'] }],
  ['JavaScript', { language: 'javascript', file: '/program/echo.js' }],
  ['Python', { language: 'python', file: '/program/echo.py' }],
];

const mounts = [
  { at: '/program/echo.js', text: 'process.stdout.write(require("fs").readFileSync(0, "utf8"))' },
  { at: '/program/echo.py', text: 'print(input(), end="")' },
];

/** Runs a program of each kind, and names what ran it. Throws what is wrong. */
export async function checkSandbox(settings: Settings): Promise<string> {
  const sandboxes = new Sandboxes(settings);
  const { signal } = new AbortController();
  try {
    const backends = await sandboxes.backends();
    const found: string[] = [];
    for (const [what, program] of TRIALS) {
      const { name } = await backends.choose(program.language);
      const { stdout, stderr, notes } = await sandboxes.run({
        program,
        mounts,
        input: WORD,
        signal,
      });
      if (stdout !== WORD)
        throw new Error(`${name} cannot run ${what}. ${notes.join(' ')} ${stderr}`);
      found.push(`${what} in ${name}`);
    }
    const bubblewrap = settings.WAGGLE_SANDBOX === 'auto' && (await backends.bubblewrap());
    const advice = typeof bubblewrap === 'string' ? `. No real programs: ${bubblewrap}` : '';
    return found.join(', ') + advice;
  } finally {
    await sandboxes.onApplicationShutdown();
  }
}
