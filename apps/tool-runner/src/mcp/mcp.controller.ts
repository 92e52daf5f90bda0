import { Controller } from '@nestjs/common';
import { McpServers } from '@waggle/access';
import { notFound, type RequestOf } from '@waggle/contracts';
import { Answers } from '@waggle/platform';
import { Connections } from './connections.js';

@Controller()
export class McpController {
  constructor(
    private readonly servers: McpServers,
    private readonly connections: Connections,
  ) {}

  @Answers('mcp.check')
  async check({ id }: RequestOf<'mcp.check'>): Promise<true> {
    const server = await this.servers.target(id);
    if (!server) throw notFound('MCP server');
    await this.connections.check(server, { anew: true });
    return true;
  }
}
