import type { Settings } from '@waggle/platform';
import type { Limit, Limits } from './sandbox.js';

export function limitsOf(settings: Settings): Limits {
  return {
    timeMs: settings.WAGGLE_SANDBOX_TIMEOUT_MS,
    outputChars: settings.WAGGLE_SANDBOX_OUTPUT_CHARS,
    diskMb: settings.WAGGLE_SANDBOX_DISK_MB,
    files: settings.WAGGLE_SANDBOX_FILES,
    processes: settings.WAGGLE_SANDBOX_PROCESSES,
  };
}

export function describeLimit(limit: Limit, limits: Limits, memoryMb: number): string {
  const causes: Record<Limit, string> = {
    time: `ran for over ${limits.timeMs / 1000} s, the time limit. Do less in one call`,
    memory: `passed the memory limit of ${memoryMb} MB. Work on smaller pieces`,
    output: `printed over ${limits.diskMb} MB. Print less`,
    disk: `passed the disk limit of ${limits.diskMb} MB. Write less, or remove earlier files`,
    files: `passed the limit of ${limits.files} files. Make fewer, or remove earlier ones`,
    processes: `passed the limit of ${limits.processes} processes and threads. Start fewer`,
  };
  return `Stopped: it ${causes[limit]}.`;
}
