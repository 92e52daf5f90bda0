import { resolve } from 'node:path';
import type { ApiClient } from '@waggle/testing';

const SERVER = `{
  id name enabled url command args health protocol lastError secretNames unsetSecrets plugin
  tools { name fingerprint risk enabled hint lapsedRisk leftOut }
  jobs { job packs granted adminsOnly }
}`;

export interface SeenServer {
  id: string;
  name: string;
  health: string;
  tools: { name: string; fingerprint: string }[];
}

/** The command of one of the protocol's reference servers. */
export function reference(name: 'everything' | 'filesystem', ...args: string[]) {
  const program = resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
  return { command: process.execPath, args: [program, ...args] };
}

/** What one admin does to a workspace's MCP servers. */
export function serversOf(client: ApiClient, workspaceId: string) {
  async function change(parameters: string, field: string, variables: Record<string, unknown>) {
    const mutation = `mutation (${parameters}) { server: ${field} ${SERVER} }`;
    return (await client.query<{ server: SeenServer }>(mutation, variables)).server;
  }
  const settings = '$id: ID!, $input: McpServerInput!, $secrets: [McpSecretInput!]';

  async function list(): Promise<SeenServer[]> {
    const query = `query ($workspaceId: ID!) { all: mcpServers(workspaceId: $workspaceId) ${SERVER} }`;
    return (await client.query<{ all: SeenServer[] }>(query, { workspaceId })).all;
  }

  return {
    list,
    named: async (name: string) => (await list()).find((server) => server.name === name),
    add: (input: object, secrets?: object[]) =>
      change(settings, 'addMcpServer(workspaceId: $id, input: $input, secrets: $secrets)', {
        id: workspaceId,
        input,
        secrets,
      }),
    update: ({ id }: SeenServer, input: object, secrets?: object[]) =>
      change(settings, 'updateMcpServer(id: $id, input: $input, secrets: $secrets)', {
        id,
        input,
        secrets,
      }),
    test: ({ id }: SeenServer) => change('$id: ID!', 'testMcpServer(id: $id)', { id }),
    setEnabled: ({ id }: SeenServer, enabled: boolean) =>
      change('$id: ID!', `setMcpServerEnabled(id: $id, enabled: ${enabled})`, { id }),
    setTool({ id, tools }: SeenServer, name: string, wanted: object) {
      const { fingerprint } = tools.find((tool) => tool.name === name) ?? {};
      return change('$id: ID!, $tool: McpToolInput!', 'setMcpTool(serverId: $id, tool: $tool)', {
        id,
        tool: { name, fingerprint, ...wanted },
      });
    },
    remove: ({ id }: SeenServer) =>
      client.query('mutation ($id: ID!) { removeMcpServer(id: $id) }', { id }),

    /** Replaces what the job `general` is granted through its pack `write`. */
    grant: (...allow: string[]) =>
      client.query(
        'mutation ($workspaceId: ID!, $pack: PackInput!) { savePack(workspaceId: $workspaceId, pack: $pack) { workspaceId } }',
        { workspaceId, pack: { name: 'write', allow } },
      ),
  };
}
