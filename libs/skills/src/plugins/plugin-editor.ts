import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  McpEditor,
  PluginServers,
  ProfileEditor,
  roleIn,
  type Caller,
  type McpChange,
} from '@waggle/access';
import { notFound, WaggleError } from '@waggle/contracts';
import { newId, Settings, storable } from '@waggle/platform';
import { StoredBundles } from '../bundles/stored-bundles.js';
import {
  InstalledPlugins,
  pluginOf,
  pluginShelf,
  type Parts,
  type Plugin,
} from './installed-plugins.js';
import { MANIFEST } from './layout.js';
import { readPlugin, type ReadPlugin } from './read-plugin.js';

function declared(part: object): string {
  return hash('sha256', JSON.stringify(part));
}

/** Each change takes in all of a plugin's parts, or none. */
@Injectable()
export class PluginEditor {
  constructor(
    private readonly plugins: InstalledPlugins,
    private readonly bundles: StoredBundles,
    private readonly mcp: McpEditor,
    private readonly servers: PluginServers,
    private readonly profiles: ProfileEditor,
    private readonly settings: Settings,
  ) {}

  /** With `replace`, it updates the plugin of the same name, which stays on or off. */
  async install(
    caller: Caller,
    workspaceId: string,
    file: { name: string; bytes: Buffer; replace: boolean },
  ): Promise<Plugin> {
    roleIn(caller, workspaceId, 'ADMIN');
    const read = await readPlugin(file.name, file.bytes, this.settings);
    const { name, version = null, description, bundle } = read;

    return this.mcp.inWorkspace(caller, workspaceId, async (change) => {
      const { prisma, audit } = change;
      const where = { workspaceId_name: { workspaceId, name } };
      const row = await prisma.plugin.findUnique({ where });
      const before = row ? pluginOf(row) : undefined;
      await this.checkRoom(change, before, file.replace);

      const parts = await this.provide(change, caller, read, before);
      await this.bundles.put(prisma, pluginShelf(workspaceId), [{ name, entry: MANIFEST, bundle }]);
      const fingerprint = bundle.id;
      const update = { version, description, fingerprint, parts, installedAt: new Date() };
      const create = { id: newId(), workspaceId, name, enabled: true, ...update };
      const action = before ? 'plugin.updated' : 'plugin.installed';
      audit({ action, subject: name, details: { version, fingerprint } });
      return pluginOf(await prisma.plugin.upsert({ where, create, update }));
    });
  }

  setEnabled(caller: Caller, id: string, enabled: boolean): Promise<void> {
    return this.edit(caller, id, async (change, { name, agents }) => {
      await this.servers.setEnabled(change, name, enabled);
      await this.archive(change, agents, !enabled);
      await change.prisma.plugin.update({ where: { id }, data: { enabled } });
      change.audit({ action: enabled ? 'plugin.enabled' : 'plugin.disabled', subject: name });
    });
  }

  /** Its profiles are archived, since runs name their versions. */
  remove(caller: Caller, id: string): Promise<void> {
    return this.edit(caller, id, async (change, { name, agents, workspaceId }) => {
      await this.servers.replace(change, { plugin: name, enabled: false }, [], []);
      await this.archive(change, agents, true);
      await this.bundles.remove(change.prisma, pluginShelf(workspaceId), [name]);
      await change.prisma.plugin.delete({ where: { id } });
      change.audit({ action: 'plugin.removed', subject: name });
    });
  }

  private async checkRoom(change: McpChange, before: Plugin | undefined, replace: boolean) {
    if (before && !replace) {
      const message = `The plugin "${before.name}" is already installed. Update it instead.`;
      throw new WaggleError('CONFLICT', message);
    }
    const { prisma, workspaceId } = change;
    const limit = this.settings.WAGGLE_PLUGINS;
    if (before || (await prisma.plugin.count({ where: { workspaceId } })) < limit) return;
    const message = `A workspace can have ${limit} plugins (WAGGLE_PLUGINS). Remove one first.`;
    throw new WaggleError('CONFLICT', message);
  }

  private async provide(change: McpChange, caller: Caller, read: ReadPlugin, before?: Plugin) {
    const origin = { plugin: read.name, enabled: before?.enabled ?? true };
    const servers = read.servers.map((each) => ({
      name: each.settings.name,
      declared: declared(each),
    }));
    const unchanged = servers
      .filter((now) => before?.servers.some((old) => old.declared === now.declared))
      .map(({ name }) => name);
    await this.servers.replace(change, origin, read.servers, unchanged);

    const earlier = new Map(before?.agents.map((agent) => [agent.name.toLowerCase(), agent]));
    const agents: Parts['agents'] = [];
    for (const content of read.agents) {
      const agent = { name: content.name, declared: declared(content) };
      const old = earlier.get(agent.name.toLowerCase());
      earlier.delete(agent.name.toLowerCase());
      const place = { ...origin, workspaceId: change.workspaceId, id: old?.profileId };
      const profileId =
        old?.declared === agent.declared
          ? old.profileId
          : await this.profiles.provide(change, caller, place, content);
      agents.push({ ...agent, profileId });
    }
    await this.archive(change, [...earlier.values()], true);

    const skills = read.skills.map((skill) => ({
      name: storable(skill.name),
      error: 'error' in skill ? storable(skill.error) : undefined,
    }));
    const unused = read.unused.map(({ part, reason }) => ({
      part: storable(part),
      reason: storable(reason),
    }));
    return { skillFolders: read.skillFolders, skills, agents, servers, unused } satisfies Parts;
  }

  private async archive(change: McpChange, agents: Parts['agents'], archived: boolean) {
    for (const { profileId } of agents) await this.profiles.archiveIn(change, profileId, archived);
  }

  private async edit(
    caller: Caller,
    id: string,
    work: (change: McpChange, plugin: Plugin) => Promise<void>,
  ): Promise<void> {
    const { workspaceId } = await this.plugins.administered(caller, id);
    await this.mcp.inWorkspace(caller, workspaceId, async (change) => {
      const row = await change.prisma.plugin.findUnique({ where: { id } });
      if (!row) throw notFound('plugin');
      await work(change, pluginOf(row));
    });
  }
}
