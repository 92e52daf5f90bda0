// A shell process: runs one job at a time, each in a new shell on a new file system.
import { messageOf } from '@waggle/contracts';
import { keepWatch } from '@waggle/platform/children';
import type { Job } from '../sandbox.js';
import type { Report } from './just-bash.js';
import { runJob } from './run-job.js';

const report = (message: Report) => process.send?.(message);

process.on('message', (job: Job) => {
  report({ kind: 'started' });
  runJob(job).then(
    (outcome) => report({ kind: 'ended', outcome, residentBytes: process.memoryUsage.rss() }),
    (error) => report({ kind: 'crashed', reason: messageOf(error) }),
  );
});

keepWatch();
