import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { InstalledPlugins, PLUGIN_ROOT, writeBundle } from '@waggle/skills';
import type { Route } from '../mcp/transports.js';
import { Copies, type Held } from '../sandbox/copies.js';

/** Gives a plugin's command a private copy of the plugin's files, for as long as it runs. */
@Injectable()
export class PluginFolders {
  private copies?: Copies;

  constructor(
    private readonly plugins: InstalledPlugins,
    private readonly settings: Settings,
  ) {}

  async place(route: Route, workspaceId: string, plugin: string, held: Held): Promise<Route> {
    const bundle = await this.plugins.files(workspaceId, plugin);
    if (!bundle) throw notFound('plugin');
    this.copies ??= new Copies(this.settings.WAGGLE_MCP_IDLE_MS);
    const root = join(await this.copies.forOneRun(held), plugin);
    await writeBundle(bundle, root);
    // A bundle keeps no modes, and any of its files may be a program.
    await Promise.all(bundle.files.map(({ path }) => chmod(join(root, path), 0o700)));

    const rooted = (text: string) => text.split(PLUGIN_ROOT).join(root);
    const given = Object.entries(route.secrets).map(([name, to]) => [name, rooted(to)] as const);
    return {
      ...route,
      command: route.command && rooted(route.command),
      args: route.args.map(rooted),
      secrets: Object.fromEntries(given),
      pluginRoot: root,
    };
  }
}
