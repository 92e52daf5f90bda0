import { homedir } from 'node:os';
import { join } from 'node:path';
import { flag, milliseconds, path } from './setting.js';

export const launcherSettings = {
  WAGGLE_CACHE_DIR: path()
    .default(() => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'waggle'))
    .describe('Where fetched servers are kept. The default is waggle in your cache folder.'),
  WAGGLE_IGNORE_INSTALLED: flag()
    .default(false)
    .describe('Fetch PostgreSQL, Redis and NATS even if they are installed.'),
  WAGGLE_FETCH_TIMEOUT_MS: milliseconds()
    .default(900_000)
    .describe('How long one step of fetching a server may take.'),
  WAGGLE_START_TIMEOUT_MS: milliseconds()
    .default(120_000)
    .describe('How long a local server may take to start, recovery after a crash included.'),
  WAGGLE_STOP_TIMEOUT_MS: milliseconds()
    .default(15_000)
    .describe('How long the services, and then each local server, get to stop in good order.'),
};
