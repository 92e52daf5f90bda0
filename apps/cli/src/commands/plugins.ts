import { WaggleError } from '@waggle/contracts';
import { withSession, type Session, type SessionOptions } from '../api/session.js';
import {
  PluginsDocument,
  RemovePluginDocument,
  SetPluginEnabledDocument,
  type PluginsQuery,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';

type Options = SessionOptions & { json?: boolean };
type Plugin = PluginsQuery['plugins'][number];

function describe(plugin: Plugin): string {
  const { name, version, enabled, description, skills, agents, servers, unused, jobs } = plugin;
  const lines = [
    description,
    ...skills.map((skill) => `skill ${skill.name}${skill.error ? `, broken: ${skill.error}` : ''}`),
    ...agents.map((agent) => `agent ${agent.name}`),
    ...servers.map(({ name: server, health, lastError }) => {
      const cause = health === 'FAILING' && lastError ? `: ${lastError}` : '';
      return `MCP server ${server}, ${health.toLowerCase()}${cause}`;
    }),
    ...unused.map(({ part, reason }) => `not used: ${part}. ${reason}`),
    jobs.length > 0
      ? `granted to ${jobs.map(({ job }) => job).join(', ')}`
      : `granted to no job: allow plugin:${name} in a pack`,
  ];
  const title = [name, version, enabled ? '(on)' : '(off)'].filter(Boolean).join(' ');
  return [title, ...lines.filter(Boolean)].join('\n  ');
}

async function pluginsOf({ api, workspaceId }: Session): Promise<Plugin[]> {
  return (await api.request(PluginsDocument, { workspaceId })).plugins;
}

async function find(session: Session, wanted: string): Promise<Plugin> {
  const plugins = await pluginsOf(session);
  const found = plugins.find(({ id, name }) => [id, name].includes(wanted.toLowerCase()));
  if (found) return found;
  const names = plugins.map(({ name }) => name).join(', ') || 'none';
  throw new WaggleError('NOT_FOUND', `There is no plugin ${wanted}. Installed: ${names}.`);
}

function show(plugin: Plugin, { json }: Options): void {
  if (json) printJson(plugin);
  else print(describe(plugin));
}

export function list(options: Options): Promise<void> {
  return withSession(options, async (session) => {
    const plugins = await pluginsOf(session);
    if (options.json) printJson(plugins);
    else if (plugins.length === 0) progress('No plugin is installed.');
    else print(plugins.map(describe).join('\n\n'));
  });
}

async function send(path: string, replace: boolean, options: Options): Promise<void> {
  const form = await (await import('../plugins/pack.js')).formFor(path);
  await withSession(options, async (session) => {
    const route = `/api/workspaces/${session.workspaceId}/plugins?replace=${replace}`;
    show(await find(session, await session.api.upload(route, form)), options);
  });
}

function setEnabled(name: string, enabled: boolean, options: Options): Promise<void> {
  return withSession(options, async (session) => {
    const { id } = await find(session, name);
    await session.api.request(SetPluginEnabledDocument, { id, enabled });
    show(await find(session, id), options);
  });
}

export const install = (path: string, options: Options) => send(path, false, options);
export const update = (path: string, options: Options) => send(path, true, options);
export const enable = (name: string, options: Options) => setEnabled(name, true, options);
export const disable = (name: string, options: Options) => setEnabled(name, false, options);

export function remove(name: string, options: Options): Promise<void> {
  return withSession(options, async (session) => {
    const plugin = await find(session, name);
    await session.api.once(RemovePluginDocument, { id: plugin.id });
    if (options.json) printJson(plugin);
    else progress(`Removed ${plugin.name}.`);
  });
}
