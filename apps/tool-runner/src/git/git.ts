import { execFile } from 'node:child_process';
import { delimiter, isAbsolute } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';

/** The service's PATH, without entries that would find a program in the working folder. */
export const HOST_PATH = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);

/** No configuration of the host, no hook, no monitor and no network. Paths are never patterns. */
const SEALED = {
  PATH: HOST_PATH.join(delimiter),
  LC_ALL: 'C',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_LITERAL_PATHSPECS: '1',
};
const OPTIONS = ['--no-pager', '-c', 'core.hooksPath=/dev/null', '-c', 'core.fsmonitor=false'];

export interface GitPlace {
  gitDir: string;
  /** The work tree. */
  files: string;
}

export interface GitInput {
  input?: string | Buffer;
  env?: Record<string, string>;
}

function causeOf(error: { code?: unknown; killed?: boolean }, stderr: string, settings: Settings) {
  if (error.code === 'ENOENT') return 'it is not installed, or the folder is gone';
  if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
    return `the changes are over ${settings.WAGGLE_GIT_MAX_BYTES} bytes (WAGGLE_GIT_MAX_BYTES)`;
  }
  if (error.killed)
    return `it took over ${settings.WAGGLE_GIT_TIMEOUT_MS} ms (WAGGLE_GIT_TIMEOUT_MS)`;
  // Models read this, so it keeps no path of the host.
  return stderr
    .trim()
    .slice(-500)
    .replace(/(?<![\w.-])\/[^\s'"]+/g, '…');
}

/** Runs git on a repository that is named outright, so that none is ever found among the files. */
export function runGit(
  { gitDir, files }: GitPlace,
  settings: Settings,
  args: string[],
  { input, env }: GitInput = {},
): Promise<Buffer> {
  const options = {
    cwd: files,
    env: { ...SEALED, GIT_DIR: gitDir, GIT_WORK_TREE: files, ...env },
    encoding: 'buffer',
    timeout: settings.WAGGLE_GIT_TIMEOUT_MS,
    maxBuffer: settings.WAGGLE_GIT_MAX_BYTES,
    killSignal: 'SIGKILL',
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile('git', [...OPTIONS, ...args], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const cause = causeOf(error, String(stderr), settings);
      reject(new WaggleError('CONFLICT', `git ${args[0]} failed: ${cause}.`));
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}
