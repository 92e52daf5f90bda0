import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Environment } from '@waggle/platform/settings';
import { startServers, type LocalServer } from '@waggle/servers';
import pg from 'pg';
import { ApiClient } from '../api-client.js';
import { Driver } from '../driver.js';
import { cleanEnvironment, tempFolder, testSettings } from '../environment.js';
import { joinStack, type Joining, type Person } from './people.js';
import { ServiceProcess } from './service-process.js';
import { seedDataFolder } from './template.js';

export interface StackOptions {
  /** Settings, over a clean environment. Paths must be absolute. */
  env?: Environment;
  /** The services of each process. By default all run in one. */
  processes?: string[][];
  /** For each of those processes, such as `--cpu-prof`. */
  nodeArgs?: string[];
}

export interface Stack {
  /** The first gateway's. Without a gateway, this and `workspaceId` are empty. */
  url: string;
  /** The first admin's. */
  token: string;
  workspaceId: string;
  dataDir: string;
  /** What every process gets, the servers' URLs included. */
  env: Environment;
  client: ApiClient;
  /** The first admin in the first workspace. */
  readonly driver: Driver;
  processes: ServiceProcess[];
  servers: Record<'postgres' | 'redis' | 'nats', LocalServer>;
  /** Invites someone new, and signs them in. */
  join(joining?: Joining): Promise<Person>;
  /** Adds a process, and waits until it is ready. */
  spawn(names: string[], env?: Environment): Promise<ServiceProcess>;
  /** Gives the rows. Each call has a connection of its own, so it outlives restarts. */
  sql<Row = Record<string, unknown>>(text: string, values?: unknown[]): Promise<Row[]>;
  logs(): string;
  /** Kills every process and server, and removes the data. */
  stop(): Promise<void>;
}

const ALL_IN_ONE = [['gateway', 'router', 'research', 'swarm', 'tool-runner', 'intake']];

export async function runSql<Row>(url: string | undefined, text: string, values?: unknown[]) {
  const client = new pg.Client(url).on('error', () => undefined);
  try {
    await client.connect();
    return (await client.query(text, values)).rows as Row[];
  } finally {
    await client.end();
  }
}

async function firstWorkspace(client: ApiClient): Promise<string> {
  const { viewer } = await client.query<{ viewer: { workspaces: { id: string }[] } }>(
    '{ viewer { workspaces { id } } }',
  );
  return viewer.workspaces[0]?.id ?? '';
}

/** Runs the built Waggle on real servers of its own. */
export async function startStack(options: StackOptions = {}): Promise<Stack> {
  const folder = tempFolder();
  const dataDir = options.env?.WAGGLE_DATA_DIR ?? join(folder, 'data');
  await seedDataFolder(dataDir);
  const servers = await startServers(testSettings({ WAGGLE_DATA_DIR: dataDir }));
  const env: Environment = {
    ...cleanEnvironment(),
    ...servers.urls,
    WAGGLE_DATA_DIR: dataDir,
    WAGGLE_PORT: '0',
    WAGGLE_ADMIN_TOKEN: randomBytes(24).toString('hex'),
    ...options.env,
  };
  const processes: ServiceProcess[] = [];
  const people: Person[] = [];

  const stack: Stack = {
    url: '',
    token: env.WAGGLE_ADMIN_TOKEN ?? '',
    workspaceId: '',
    dataDir,
    env,
    client: new ApiClient(''),
    get driver() {
      return new Driver(stack.client, stack.workspaceId);
    },
    processes,
    servers: servers.started as Stack['servers'],
    async join(joining) {
      const person = await joinStack(stack, joining);
      people.push(person);
      return person;
    },
    spawn(names, extra) {
      const added = new ServiceProcess(names, { ...env, ...extra }, options.nodeArgs);
      processes.push(added);
      return added.ready();
    },
    sql: (text, values) => runSql(env.WAGGLE_DATABASE_URL, text, values),
    logs: () => processes.map((each) => each.logs()).join(''),
    async stop() {
      await Promise.all([stack, ...people].map(({ client }) => client.close()));
      await Promise.all(processes.map((each) => each.stop('SIGKILL')));
      // SIGQUIT spares PostgreSQL the checkpoint of data that is about to be removed.
      await servers.started.postgres?.stop('SIGQUIT');
      await servers.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };

  try {
    await Promise.all((options.processes ?? ALL_IN_ONE).map((names) => stack.spawn(names)));
    stack.url = processes.find(({ url }) => url)?.url ?? '';
    stack.client = new ApiClient(stack.url, stack.token);
    if (stack.url && stack.token) stack.workspaceId = await firstWorkspace(stack.client);
    return stack;
  } catch (error) {
    await stack.stop();
    throw error;
  }
}
