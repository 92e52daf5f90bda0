import { join } from 'node:path';
import { writePrivate } from '../files.js';
import { LOOPBACK } from '../processes/ports.js';
import { NATS } from '../programs/catalog.js';
import type { ServerKind } from './kind.js';

export const nats: ServerKind = {
  name: 'nats',
  title: NATS.title,
  setting: 'WAGGLE_NATS_URL',
  ready: /Server is ready/,
  stopSignal: 'SIGINT',
  need: () => NATS,

  prepare({ folder, password }, port) {
    const lines = [
      `listen: "${LOOPBACK}:${port}"`,
      `authorization { user: "waggle", password: "${password}" }`,
    ];
    writePrivate(join(folder, 'nats.conf'), `${lines.join('\n')}\n`);
    return { args: ['--config', 'nats.conf'], cwd: folder };
  },

  url: (password, port) => `nats://waggle:${password}@${LOOPBACK}:${port}`,
};
