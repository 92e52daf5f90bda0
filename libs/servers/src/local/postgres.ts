import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { lchown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import { listIfPresent, readIfPresent } from '../files.js';
import { unprivilegedAccount } from '../processes/account.js';
import { LOOPBACK } from '../processes/ports.js';
import { POSTGRES, postgresOfMajor } from '../programs/catalog.js';
import { run } from '../programs/find.js';
import type { ServerKind, Site } from './kind.js';
import { complaintIn, spawnLogged } from './spawn.js';

/**
 * Under root, PostgreSQL runs as "nobody", who cannot walk down to a folder inside /root. So it
 * inherits the folder already open and names it by that descriptor: it gains no privilege, and
 * no other folder has to be opened up.
 */
function accessTo(folder: string) {
  const account = unprivilegedAccount();
  const inherits = account && process.platform === 'linux';
  return {
    path: inherits ? '/proc/self/fd/3' : folder,
    launch: { cwd: '/', account, openFolder: inherits ? folder : undefined },
  };
}

/** The cluster gets its name only when it is whole. */
async function createCluster({ program, folder, password }: Site): Promise<void> {
  const { path, launch } = accessTo(folder);
  // The initdb of a killed start may still be writing to its own draft.
  const [draft, passwordFile] = [`draft-${process.pid}`, join(folder, 'password')];
  for (const old of listIfPresent(folder).filter((name) => /^(draft-\d+|password)$/.test(name))) {
    await rm(join(folder, old), { recursive: true, force: true, maxRetries: 10 });
  }
  await writeFile(passwordFile, password, { mode: 0o600, flag: 'wx' });
  if (launch.account) await lchown(passwordFile, launch.account.uid, launch.account.gid);

  const initdb = { ...program, path: join(dirname(await realpath(program.path)), 'initdb') };
  const args = [
    `--pgdata=${path}/${draft}`,
    `--pwfile=${path}/password`,
    '--username=waggle',
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C.UTF-8',
  ];
  const log = `${folder}.log`;
  const [code] = (await once(spawnLogged(initdb, { ...launch, args }, log, false), 'exit')) as [
    number,
  ];
  await rm(passwordFile);
  if (code !== 0) {
    throw new WaggleError('UNAVAILABLE', `initdb failed: ${complaintIn(log)} (see ${log})`);
  }
  await rename(join(folder, draft), join(folder, 'data'));
}

export const postgres: ServerKind = {
  name: 'postgres',
  title: POSTGRES.title,
  setting: 'WAGGLE_DATABASE_URL',
  ready: /ready to accept connections/,
  // The sessions of a killed server take a moment to notice.
  notYet: /pre-existing shared memory block/,
  stopSignal: 'SIGINT',

  need(folder) {
    const major = Number(readIfPresent(join(folder, 'data', 'PG_VERSION')));
    return major ? postgresOfMajor(major) : POSTGRES;
  },

  async prepare(site, port) {
    const { path, launch } = accessTo(site.folder);
    const { account } = launch;
    if (account && (await stat(site.folder)).uid !== account.uid) {
      await run('chown', ['-hR', `${account.uid}:${account.gid}`, site.folder]);
    }
    if (!existsSync(join(site.folder, 'data'))) await createCluster(site);
    // Its pid may belong to another program by now. Shared memory still bars a second server.
    await rm(join(site.folder, 'data', 'postmaster.pid'), { force: true });
    const options = [`listen_addresses=${LOOPBACK}`, `port=${port}`, 'unix_socket_directories='];
    return { ...launch, args: ['-D', `${path}/data`, ...options.flatMap((set) => ['-c', set])] };
  },

  url: (password, port) => `postgresql://waggle:${password}@${LOOPBACK}:${port}/postgres`,
};
