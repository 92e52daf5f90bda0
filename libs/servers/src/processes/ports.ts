import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { codeOf } from '../files.js';

export const LOOPBACK = '127.0.0.1';

/** Why nothing can listen there, or nothing if it can. */
export function tryPort(host: string, port: number): Promise<Error | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once('error', resolve).listen(port, host, () => server.close(() => resolve(undefined)));
  });
}

/** Below the range of outgoing connections, so that none takes it while its server restarts. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(15_000, 32_000);
    const fault = await tryPort(LOOPBACK, port);
    if (!fault) return port;
    if (codeOf(fault) !== 'EADDRINUSE') throw fault;
  }
}
