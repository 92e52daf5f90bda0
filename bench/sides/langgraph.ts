import { execFile } from 'node:child_process';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '@waggle/platform/settings';
import { readIfPresent, SERVER_KINDS, startServers } from '@waggle/servers';
import { seedDataFolder, tempFolder, testSettings } from '@waggle/testing';
import { Client } from 'undici';
import { forkProgram } from '../fork-program.js';
import { postForEvents } from './event-stream.js';
import { STEP_LIMIT, type Side, type Sight, type User } from './side.js';

export const PEER = 'LangGraph.js';

const PEERS = packagePath('bench', 'peers');

async function installPeers(): Promise<void> {
  const lock = await readFile(join(PEERS, 'package-lock.json'), 'utf8');
  const installedLock = join(PEERS, 'node_modules', '.installed-lock');
  if (readIfPresent(installedLock) === lock) return;

  console.error(`Installing ${PEER} into bench/peers`);
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefix', PEERS];
  await promisify(execFile)('npm', ['ci', ...flags], { cwd: PEERS });
  await writeFile(installedLock, lock);
}

function userOf(url: string): User {
  const connection = new Client(url);
  return {
    ask: (body) => postForEvents<Sight>(connection, { path: '/', body }),
    close: () => connection.destroy(),
  };
}

/** Its PostgreSQL is set up exactly as Waggle's, but apart, so that CPU and WAL have one owner. */
export async function startLangGraph(modelEnv: Record<string, string>): Promise<Side> {
  await installPeers();
  const folder = tempFolder();
  await seedDataFolder(folder);
  const kinds = SERVER_KINDS.filter(({ name }) => name === 'postgres');
  const { started } = await startServers(testSettings({ WAGGLE_DATA_DIR: folder }), {}, kinds);
  const { postgres } = started;
  if (!postgres) throw new Error('PostgreSQL did not start.');

  const removeDatabase = async () => {
    await postgres.stop('SIGQUIT');
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const env = { ...modelEnv, ...STEP_LIMIT, DATABASE_URL: postgres.url, NODE_ENV: 'production' };
  try {
    const agent = await forkProgram<string>(join(PEERS, 'langgraph.js'), [], env);
    return {
      title: PEER,
      services: [agent.pid],
      servers: { [postgres.kind.title]: postgres.pid },
      databaseUrl: postgres.url,
      user: () => userOf(agent.greeting),
      stop: () => agent.stop().then(removeDatabase),
    };
  } catch (error) {
    await removeDatabase();
    throw error;
  }
}
