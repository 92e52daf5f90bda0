// Preloaded into services (--import), to slow down or hold the tools' calls on the workspace folder.
// disk.ts is its other half.
import { appendFileSync, existsSync, promises as fs } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const { WAGGLE_WORKSPACE_DIR: folder, DISK_CONTROLS: controls, DISK_DELAY_MS: delay } = process.env;

for (const name of ['open', 'lstat', 'realpath']) {
  const real = fs[name];
  fs[name] = async (path, ...rest) => {
    if (dirname(String(path)) !== folder) return real(path, ...rest);
    const control = join(controls, `${name}-${basename(path)}`);
    const pause = name === 'open' ? Number(delay) : 0;

    appendFileSync(`${control}.calls`, '.');
    while (existsSync(`${control}.hold`)) await sleep(10);
    await sleep(pause);
    try {
      return await real(path, ...rest);
    } finally {
      appendFileSync(`${control}.returns`, '.');
      await sleep(pause);
    }
  };
}
syncBuiltinESMExports();
