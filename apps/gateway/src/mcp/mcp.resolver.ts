import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { checkInstanceAdmin, McpEditor, McpServers, roleIn, type Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { McpSecretInput, McpServer, McpServerInput, McpToolInput } from './mcp.types.js';
import { ServerViews } from './server-views.js';

/** An argument of its own, because GraphQL's errors quote the whole of a faulty input object. */
const SecretList = () => Args('secrets', { type: () => [McpSecretInput], nullable: true });

@Resolver()
export class McpResolver {
  constructor(
    private readonly editor: McpEditor,
    private readonly servers: McpServers,
    private readonly views: ServerViews,
  ) {}

  @Allow('signedIn')
  @Query(() => [McpServer], { description: 'For admins. Oldest first.' })
  mcpServers(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<McpServer[]> {
    roleIn(caller, workspaceId, 'ADMIN');
    return this.views.all(caller, workspaceId);
  }

  @Allow('signedIn')
  @Mutation(() => McpServer, { description: 'Saves it and then tests it: see its `health`.' })
  async addMcpServer(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('input') input: McpServerInput,
    @SecretList() secrets?: McpSecretInput[] | null,
  ): Promise<McpServer> {
    const id = await this.editor.add(caller, workspaceId, input, secrets ?? []);
    await this.views.checkSaved(id);
    return this.views.one(caller, id);
  }

  @Allow('signedIn')
  @Mutation(() => McpServer, { description: '`secrets` replaces the list. Left out, it stays.' })
  async updateMcpServer(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('input') input: McpServerInput,
    @SecretList() secrets?: McpSecretInput[] | null,
  ): Promise<McpServer> {
    await this.editor.update(caller, id, input, secrets);
    await this.views.checkSaved(id);
    return this.views.one(caller, id);
  }

  @Allow('signedIn')
  @Mutation(() => McpServer, { description: 'Connects anew and lists its tools. It calls none.' })
  async testMcpServer(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<McpServer> {
    const server = await this.servers.administered(caller, id);
    if (server.command) checkInstanceAdmin(caller);
    await this.views.check(server.id);
    return this.views.one(caller, id);
  }

  @Allow('signedIn')
  @Mutation(() => McpServer)
  async setMcpServerEnabled(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('enabled') enabled: boolean,
  ): Promise<McpServer> {
    await this.editor.setEnabled(caller, id, enabled);
    return this.views.one(caller, id);
  }

  @Allow('signedIn')
  @Mutation(() => McpServer, { description: 'A tool that has changed meanwhile is a CONFLICT.' })
  async setMcpTool(
    @CurrentCaller() caller: Caller,
    @Args('serverId', { type: () => ID }) serverId: string,
    @Args('tool') tool: McpToolInput,
  ): Promise<McpServer> {
    await this.editor.setTool(caller, serverId, tool);
    return this.views.one(caller, serverId);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean)
  async removeMcpServer(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.editor.remove(caller, id);
    return true;
  }
}
