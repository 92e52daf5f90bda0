import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { jobsReaching, Policies, roleIn, type Caller } from '@waggle/access';
import { notFound } from '@waggle/contracts';
import { InstalledPlugins, PluginEditor } from '@waggle/skills';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ServerViews } from '../mcp/server-views.js';
import { Plugin } from './plugin.types.js';

@Resolver()
export class PluginsResolver {
  constructor(
    private readonly installed: InstalledPlugins,
    private readonly editor: PluginEditor,
    private readonly servers: ServerViews,
    private readonly policies: Policies,
  ) {}

  @Allow('signedIn')
  @Query(() => [Plugin], { description: 'For admins. By name.' })
  async plugins(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<Plugin[]> {
    roleIn(caller, workspaceId, 'ADMIN');
    const policy = await this.policies.of(workspaceId);
    const allServers = await this.servers.all(caller, workspaceId);
    return (await this.installed.of(workspaceId)).map((plugin) => {
      const servers = allServers.filter((server) => server.plugin === plugin.name);
      const jobs = jobsReaching(policy, [[`plugin:${plugin.name}`]]);
      return { ...plugin, servers, jobs, manageable: servers.every((each) => each.manageable) };
    });
  }

  @Allow('signedIn')
  @Mutation(() => Plugin, { description: 'Its skills, agents and MCP servers go with it.' })
  async setPluginEnabled(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('enabled') enabled: boolean,
  ): Promise<Plugin> {
    const { workspaceId, name } = await this.installed.administered(caller, id);
    await this.editor.setEnabled(caller, id, enabled);
    const plugin = (await this.plugins(caller, workspaceId)).find((each) => each.name === name);
    if (!plugin) throw notFound('plugin');
    return plugin;
  }

  @Allow('signedIn')
  @Mutation(() => Boolean, { description: 'Its agents are archived, and all else is deleted.' })
  async removePlugin(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.editor.remove(caller, id);
    return true;
  }
}
