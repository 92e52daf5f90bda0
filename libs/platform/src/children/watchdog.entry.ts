// A thread of a child process, so it keeps watch even while the child's own work never yields.
import { workerData } from 'node:worker_threads';
import { OVER_MEMORY } from './capped-child.js';

const { maxBytes, parent } = workerData as { maxBytes: number; parent: number };

setInterval(() => {
  if (process.memoryUsage.rss() > maxBytes) process.kill(process.pid, OVER_MEMORY);
  if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
}, 100);
