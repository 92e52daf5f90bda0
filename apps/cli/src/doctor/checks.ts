import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Settings } from '@waggle/platform/settings';
import {
  describeNeed,
  findProgram,
  folderOf,
  hasApt,
  howToInstall,
  SERVER_KINDS,
  type ServerKind,
} from '@waggle/servers';
import { DataFolder } from '../instance/data-folder.js';
import { requirePort } from '../instance/port.js';
import { probeServer } from '../instance/remote-servers.js';
import { askModels } from './models.js';
import { askEngines } from './search.js';

/** Describes what it found, or throws what is wrong and how to mend it. It changes nothing. */
export type Check = () => string | Promise<string>;

const { R_OK, W_OK, X_OK } = constants;

function isFolderWith(path: string, rights: number): boolean {
  try {
    accessSync(path, rights | X_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function canCreate(path: string): boolean {
  return existsSync(path) ? isFolderWith(path, W_OK) : canCreate(dirname(path));
}

function checkDataFolder(folder: DataFolder): string {
  const { path } = folder;
  if (!canCreate(path)) {
    throw new Error(
      `Cannot write to ${path}. Set WAGGLE_DATA_DIR to a folder that you can write to.`,
    );
  }
  if (!existsSync(path)) return `${path}, which the first start creates`;
  const owner = folder.ownerPid();
  return owner ? `${path}, in use by process ${owner}` : path;
}

async function checkServer(kind: ServerKind, settings: Settings): Promise<string> {
  if (settings[kind.setting]) return probeServer(kind, settings);
  const need = kind.need(folderOf(kind, settings));
  const program = await findProgram(need, settings);
  if (program) return `${program.version}, ${program.path}`;
  if (hasApt()) return `not installed; the next start tries to fetch ${describeNeed(need)}`;
  throw new Error(`${describeNeed(need)} was not found. ${howToInstall(need)}`);
}

async function checkPort(folder: DataFolder, settings: Settings): Promise<string> {
  const url = isFolderWith(folder.path, R_OK) && folder.address()?.url;
  if (!url) {
    await requirePort(settings);
    return `${settings.WAGGLE_HOST}:${settings.WAGGLE_PORT} is free`;
  }
  const signal = AbortSignal.timeout(settings.WAGGLE_SERVER_TIMEOUT_MS * 2);
  const response = await fetch(`${url}/readyz`, { signal }).catch(() => undefined);
  if (response?.ok) return `Waggle is ready at ${url}`;
  throw new Error(`Waggle runs at ${url} but is not ready. Read its output, or restart it.`);
}

function checkWorkspaceFolder({ WAGGLE_WORKSPACE_DIR: path }: Settings): string {
  if (!path) return 'the one in the data folder';
  if (!isFolderWith(path, R_OK)) {
    throw new Error(`Cannot read ${path}. Set WAGGLE_WORKSPACE_DIR to a folder that you can read.`);
  }
  return isFolderWith(path, W_OK) ? path : `${path}, which is read-only`;
}

export function checksFor(settings: Settings): Record<string, Check> {
  const folder = new DataFolder(settings);
  const servers = SERVER_KINDS.map((kind): [string, Check] => [
    kind.title,
    () => checkServer(kind, settings),
  ]);
  const readable = isFolderWith(folder.path, R_OK) ? folder : undefined;
  return {
    'Data folder': () => checkDataFolder(folder),
    ...Object.fromEntries(servers),
    Port: () => checkPort(folder, settings),
    'Workspace folder': () => checkWorkspaceFolder(settings),
    Sandbox: async () => (await import('@waggle/tool-runner')).checkSandbox(settings),
    Model: () => askModels(settings, readable),
    Search: () => askEngines(settings, readable),
  };
}
