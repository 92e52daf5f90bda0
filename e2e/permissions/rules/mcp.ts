import { startPeer } from '../../mcp/peer.js';
import { serversOf } from '../../mcp/servers.js';
import { unique } from '../world.js';

/** Saved with the tools of a server that has since stopped. */
async function server({ root, workspaceId }) {
  const peer = await startPeer([{ name: 'look' }]);
  const input = { name: unique('server'), url: peer.url, privateNetwork: true };
  return serversOf(root, workspaceId).add(input).finally(peer.close);
}

const input = ({ model }) => ({ name: unique('server'), url: model.url });
const withServer = (given) => ({
  who: 'admin',
  given: async (world) => given(await server(world), world),
});

export const mcp = {
  mcpServers: { who: 'admin' },
  addMcpServer: { who: 'admin', given: (world) => ({ input: input(world) }) },
  updateMcpServer: withServer(({ id }, world) => ({ id, input: input(world) })),
  testMcpServer: withServer(({ id }) => ({ id })),
  setMcpServerEnabled: withServer(({ id }) => ({ id, enabled: false })),
  setMcpTool: withServer(({ id, tools: [{ name, fingerprint }] }) => ({
    serverId: id,
    tool: { name, fingerprint, risk: 'READ' },
  })),
  removeMcpServer: withServer(({ id }) => ({ id })),
};
