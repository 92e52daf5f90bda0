import { join } from 'node:path';
import { writePrivate } from '../files.js';
import { LOOPBACK } from '../processes/ports.js';
import { REDIS } from '../programs/catalog.js';
import type { ServerKind } from './kind.js';

export const redis: ServerKind = {
  name: 'redis',
  title: REDIS.title,
  setting: 'WAGGLE_REDIS_URL',
  ready: /Ready to accept connections/i,
  stopSignal: 'SIGTERM',
  need: () => REDIS,

  prepare({ folder, password }, port) {
    const lines = [
      `bind ${LOOPBACK}`,
      `port ${port}`,
      `requirepass ${password}`,
      'maxmemory-policy noeviction',
    ];
    writePrivate(join(folder, 'redis.conf'), `${lines.join('\n')}\n`);
    return { args: ['redis.conf'], cwd: folder };
  },

  url: (password, port) => `redis://:${password}@${LOOPBACK}:${port}`,
};
