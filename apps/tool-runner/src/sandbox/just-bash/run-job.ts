import { messageOf } from '@waggle/contracts';
import { Bash, type BashOptions, type ExecOptions } from 'just-bash';
import { fitOutput } from '../output.js';
import { WORK, type Job, type Outcome } from '../sandbox.js';
import { withChanges } from '../scratch.js';
import { SandboxFs } from './sandbox-fs.js';
import { gapIn, shellCommands } from './shell-commands.js';

/** The limits on time and memory stand in for these, and say more to a model. */
const UNCOUNTED: BashOptions['executionLimits'] = {
  maxCommandCount: Infinity,
  maxLoopIterations: Infinity,
  maxAwkIterations: Infinity,
  maxSedIterations: Infinity,
  maxJqIterations: Infinity,
  maxWorkUnits: Infinity,
  maxExecutionTimeMs: Infinity,
  maxPythonTimeoutMs: Infinity,
  maxJsTimeoutMs: Infinity,
};

const MAX_GAPS = 3;
const GAP_CHARS = 200;

/** Both languages print only whole lines here, so this marks a line break to take out again. */
const NO_BREAK = '\uFDD0';

/** just-bash indents a script into one of its own, which would alter every multi-line string. */
const RUN_PYTHON = `
import os, sys, traceback, types
def run(file):
    sys.argv = sys.argv[1:]
    sys.path.insert(0, '/host' + os.path.dirname(file))
    with open(file, 'rb') as source:
        code = source.read()
    launcher = sys.modules['__main__']
    main = sys.modules['__main__'] = types.ModuleType('__main__')
    main.__file__ = file
    try:
        exec(compile(code, '/host' + file, 'exec'), vars(main))
    except Exception as error:
        traceback.print_exception(error.with_traceback(error.__traceback__.tb_next))
        sys.exit(1)
    except SystemExit as error:
        if isinstance(error.code, str):
            print(error.code, file=sys.stderr)
        raise
    finally:
        vars(main).clear()
        sys.modules['__main__'] = launcher
        for stream in sys.__stdout__, sys.__stderr__:
            print('${NO_BREAK}', file=stream, flush=True)
run(sys.argv[1])`;

const NODE_STREAMS = `
process.argv = ['node', ...process.argv];
process.stdout = { write: (text) => (console.log(text + '${NO_BREAK}'), true) };
process.stderr = { write: (text) => (console.error(text + '${NO_BREAK}'), true) };
((fs) => {
  const read = fs.readFileSync;
  fs.readFileSync = (file, options) => read(file === 0 ? '/dev/stdin' : file, options);
  let encoding;
  const fail = (error) => (console.error(String(error)), process.exit(1));
  const later = (work) => Promise.resolve().then(work).catch(fail);
  const stdin = (process.stdin = {
    fd: 0,
    setEncoding: (name) => ((encoding = name), stdin),
    resume: () => stdin,
    on(event, listener) {
      if (event === 'data') later(() => listener(read('/dev/stdin', encoding)));
      if (event === 'end') later(() => later(() => listener()));
      return stdin;
    },
    async *[Symbol.asyncIterator]() { yield read('/dev/stdin', encoding); },
  });
  stdin.once = stdin.on;
})(require('fs'));`;

async function launchOf(
  { program }: Job,
  fs: SandboxFs,
  gaps: Set<string>,
): Promise<[BashOptions, string, ExecOptions]> {
  switch (program.language) {
    case 'shell':
      return [shellCommands(program.commands, gaps), program.script, { rawScript: true }];
    case 'python':
      return [
        { python: true },
        'python3',
        { args: ['-c', RUN_PYTHON, program.file, ...(program.args ?? [])] },
      ];
    case 'javascript': {
      const isModule = /^\s*(import|export)[\s{*]/m.test(await fs.readFile(program.file));
      const args = [...(isModule ? ['-m'] : []), program.file, ...(program.args ?? [])];
      return [{ javascript: { bootstrap: NODE_STREAMS } }, 'js-exec', { args }];
    }
  }
}

/** Whatever else the script printed may rest on the command that failed, so none of it is given. */
function lacking(gaps: string[]): Outcome {
  const stderr = gaps.slice(0, MAX_GAPS).map((gap) => gap.slice(0, GAP_CHARS).toWellFormed());
  const notes = ['This shell is a simulation, and lacks some options. Write it another way.'];
  const output = { stdout: '', stderr: stderr.join('\n'), cut: false };
  return { ...output, ending: { exitCode: 2 }, notes, needsRealPrograms: true };
}

export async function runJob(job: Job): Promise<Outcome> {
  const gap = job.program.language === 'shell' && gapIn(job.program.script);
  if (gap) return lacking([gap]);
  const gaps = new Set<string>();
  const fs = SandboxFs.of(job);
  const [options, script, how] = await launchOf(job, fs, gaps);
  const bash = new Bash({ ...options, fs, cwd: WORK, executionLimits: UNCOUNTED });
  if (job.program.language === 'javascript') fs.writeFileSync('/dev/stdin', job.input);

  const { exitCode, ...printed } = await bash
    .exec(script, { ...how, stdin: job.input })
    .catch((error: unknown) => ({ exitCode: 1, stdout: '', stderr: `${messageOf(error)}\n` }));
  if (gaps.size > 0) return lacking([...gaps]);
  const stdout = printed.stdout.replaceAll(`${NO_BREAK}\n`, '');
  const stderr = printed.stderr.replaceAll(`${NO_BREAK}\n`, '');
  const notes = [...fs.notes];
  if (job.program.language === 'javascript' && exitCode !== 0 && /out of memory\n$/.test(stderr)) {
    notes.push('JavaScript has a memory limit of 64 MB here. Work on smaller pieces.');
  }

  const outcome: Outcome = {
    ...fitOutput({ stdout, stderr, cut: false }, job.limits.outputChars),
    ending: fs.full ? { limit: 'disk' } : { exitCode },
    notes,
  };
  return job.scratch ? withChanges(outcome, job, fs.work(), await fs.mountedNames()) : outcome;
}
