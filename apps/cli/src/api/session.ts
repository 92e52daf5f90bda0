import { WaggleError } from '@waggle/contracts';
import { parseSettings, readEnvironment, type Settings } from '@waggle/platform/settings';
import { SessionDocument, type SessionQuery } from '../generated/graphql.js';
import { connectInstance, type Connection } from '../instance/connect-instance.js';
import { DataFolder } from '../instance/data-folder.js';
import { progress } from '../output.js';
import { Api } from './api.js';
import { Transport } from './transport.js';

export interface SessionOptions {
  /** A name or an id. By default the caller's first. */
  workspace?: string;
}

/** What every client command works with. */
export interface Session {
  api: Api;
  workspaceId: string;
  maxUploadBytes: number;
  /** The instance stops when this command ends. */
  temporary?: boolean;
}

async function connect(settings: Settings): Promise<Connection> {
  const { WAGGLE_URL: url, WAGGLE_TOKEN: token } = settings;
  if (!url) return connectInstance(settings, progress);
  if (token) return { url, token, close: () => Promise.resolve() };
  throw new WaggleError(
    'BAD_USER_INPUT',
    'WAGGLE_URL is set, so set WAGGLE_TOKEN to an API token.',
  );
}

function chooseWorkspace({ workspaces }: SessionQuery['viewer'], wanted?: string): string {
  const matches = workspaces.filter(({ id, name }) => wanted === id || wanted === name);
  const [chosen] = wanted === undefined ? workspaces : matches;
  if (chosen && matches.length <= 1) return chosen.id;
  const known = workspaces.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  const message = known ? `--workspace must name one of these:${known}` : 'You have no workspace.';
  throw new WaggleError('BAD_USER_INPUT', message);
}

/** Where people open the instance's pages, once it runs if it is only `temporary`. */
interface Site {
  pagesAt: string;
  temporary?: boolean;
}

function siteOf({ url, temporary }: Connection, settings: Settings): Site {
  const local = temporary ? `http://127.0.0.1:${settings.WAGGLE_PORT}` : url;
  const pagesAt = settings.WAGGLE_URL ?? settings.WAGGLE_PUBLIC_URL ?? local;
  return { pagesAt: pagesAt.replace(/\/+$/, ''), temporary };
}

/** Connects to WAGGLE_URL, else to the data folder's instance, which it starts if need be. */
export async function withApi<Result>(
  work: (api: Api, site: Site) => Promise<Result>,
): Promise<Result> {
  const settings = parseSettings(readEnvironment());
  const connection = await connect(settings);
  try {
    const relocate = () => (settings.WAGGLE_URL ? connection : new DataFolder(settings).address());
    const api = new Api(new Transport(connection, relocate, settings.WAGGLE_RECONNECT_MS));
    return await work(api, siteOf(connection, settings));
  } finally {
    await connection.close();
  }
}

/** The same, in one of the caller's workspaces. */
export function withSession<Result>(
  options: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  return withApi(async (api, { temporary }) => {
    const { viewer, instance } = await api.request(SessionDocument, {});
    const workspaceId = chooseWorkspace(viewer, options.workspace);
    return work({ api, workspaceId, maxUploadBytes: instance.maxUploadBytes, temporary });
  });
}
