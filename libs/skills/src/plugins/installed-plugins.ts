import { Injectable } from '@nestjs/common';
import { roleIn, type Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { Database, isId, type Prisma } from '@waggle/platform';
import { z } from 'zod';
import type { Bundle } from '../bundles/bundle.js';
import { StoredBundles, type Shelf } from '../bundles/stored-bundles.js';
import { Unused } from './layout.js';

/** `declared` is the hash of what the plugin said of a part. While it holds, admins' edits stay. */
export const Parts = z.object({
  skillFolders: z.array(z.string()),
  skills: z.array(z.object({ name: z.string(), error: z.string().optional() })),
  agents: z.array(z.object({ name: z.string(), profileId: z.string(), declared: z.string() })),
  servers: z.array(z.object({ name: z.string(), declared: z.string() })),
  unused: z.array(Unused),
});
export type Parts = z.infer<typeof Parts>;

export type Plugin = Omit<Prisma.PluginModel, 'parts'> & Parts;

export function pluginOf({ parts, ...row }: Prisma.PluginModel): Plugin {
  return { ...row, ...Parts.parse(parts) };
}

export function pluginShelf(workspaceId: string): Shelf {
  return { workspaceId, kind: 'plugin' };
}

@Injectable()
export class InstalledPlugins {
  constructor(
    private readonly database: Database,
    private readonly bundles: StoredBundles,
  ) {}

  /** By name. */
  async of(workspaceId: string): Promise<Plugin[]> {
    const { plugin: table } = this.database.prisma;
    const rows = await table.findMany({ where: { workspaceId }, orderBy: { name: 'asc' } });
    return rows.map(pluginOf);
  }

  /** For an admin of its workspace. */
  async administered(caller: Caller, id: string): Promise<Plugin> {
    const row = isId(id) ? await this.database.prisma.plugin.findUnique({ where: { id } }) : null;
    const isInside = caller.memberships.some((each) => each.workspaceId === row?.workspaceId);
    if (!row || !isInside) throw notFound('plugin');
    roleIn(caller, row.workspaceId, 'ADMIN');
    return pluginOf(row);
  }

  async files(workspaceId: string, name: string): Promise<Bundle | undefined> {
    const [stored] = await this.bundles.list(pluginShelf(workspaceId), name);
    return stored?.bundle;
  }
}
