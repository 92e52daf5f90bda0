import { Injectable } from '@nestjs/common';
import { AND } from '@waggle/contracts';
import {
  InstalledPlugins,
  skillsIn,
  skillsOfPlugin,
  type FoundSkill,
  type Plugin,
} from '@waggle/skills';
import { LRUCache } from 'lru-cache';
import type { Held, Origin } from '../skills/origin.js';

const CACHED_PLUGINS = 2000;

/** The skills of the plugins that are on. PostgreSQL says each time which those are. */
@Injectable()
export class PluginSkills implements Origin {
  readonly kind = 'plugin';
  private readonly known = new LRUCache<string, Promise<FoundSkill[]>>({ max: CACHED_PLUGINS });

  constructor(private readonly plugins: InstalledPlugins) {}

  async held(workspaceId: string): Promise<Held[]> {
    const all = await this.plugins.of(workspaceId);
    const holders = all.filter(({ enabled, skills }) => enabled && skills.length > 0);
    return Promise.all(holders.map((plugin) => this.heldBy(plugin)));
  }

  /** `plugin:NAME` is enough and is needed: `skill:*` alone grants none, but can deny them. */
  private async heldBy(plugin: Plugin): Promise<Held> {
    const stamp = `${plugin.id} ${plugin.installedAt.getTime()}`;
    let skills = this.known.get(stamp);
    if (!skills) {
      skills = this.read(plugin);
      this.known.set(stamp, skills);
      skills.catch(() => this.known.delete(stamp));
    }
    const grant = `plugin:${plugin.name}`;
    return { stamp, skills: await skills, names: [grant, AND, skillsOfPlugin(plugin.name), grant] };
  }

  private async read({ workspaceId, name, skillFolders }: Plugin): Promise<FoundSkill[]> {
    const bundle = await this.plugins.files(workspaceId, name);
    return bundle ? skillsIn(bundle, skillFolders) : [];
  }
}
