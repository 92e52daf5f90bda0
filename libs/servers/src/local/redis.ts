import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent, writePrivate } from '../files.js';
import { LOOPBACK } from '../processes/ports.js';
import { REDIS } from '../programs/catalog.js';
import type { ServerKind } from './kind.js';

const UNREADABLE_DUMP = /Fatal error loading|Internal error in RDB|Unexpected EOF reading RDB/;

export const redis: ServerKind = {
  name: 'redis',
  title: REDIS.title,
  setting: 'WAGGLE_REDIS_URL',
  ready: /Ready to accept connections/i,
  notYet: UNREADABLE_DUMP,
  stopSignal: 'SIGTERM',
  need: () => REDIS,

  prepare({ folder, password }, port) {
    // A damaged dump, or a newer Redis's, can go: the sweep refills the queues from PostgreSQL.
    if (UNREADABLE_DUMP.test(readIfPresent(`${folder}.log`) ?? '')) {
      rmSync(join(folder, 'dump.rdb'), { force: true });
    }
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
