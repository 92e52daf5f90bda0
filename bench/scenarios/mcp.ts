import assert from 'node:assert/strict';
import type { Stack } from '@waggle/testing';
import { saying, startPeer } from '../../e2e/mcp/peer.js';
import { reference, serversOf } from '../../e2e/mcp/servers.js';
import { messageFor } from '../model/script.js';
import { timeCalls } from './sandbox.js';
import type { Scenario } from './scenario.js';

const STEPS = 5;
const PAGE = 50;

async function timeChat({ driver }: Stack): Promise<number> {
  const began = performance.now();
  const events = await driver.events(await driver.send(messageFor({ tokens: 1 })));
  assert.equal(events.at(-1)?.status, 'COMPLETED');
  return performance.now() - began;
}

export const mcp: Scenario = async (rig, report) => {
  const { stack } = await rig.startWaggle('MCP');
  const servers = serversOf(stack.client, stack.workspaceId);
  await servers.grant('mcp:*/echo');
  const peer = await startPeer([{ name: 'echo', run: () => saying('Echo: 100') }], PAGE);
  rig.atEnd(() => Promise.resolve(peer.close()));
  const http = { name: 'http', url: peer.url, privateNetwork: true };

  for (const input of [{ name: 'stdio', ...reference('everything', 'stdio') }, http]) {
    await servers.setTool(await servers.add(input), 'echo', { risk: 'READ' });
    const call = { tool: `${input.name}__echo`, arguments: { message: '100' } };
    const rounds = await rig.repeat(() => timeCalls(stack, call, rig.size(STEPS), 'Echo: 100'), 3);
    report.add(`Warm MCP call over ${input.name}, ms`, rounds.flat());
  }

  const server = await servers.named(http.name);
  assert.ok(server);
  for (const count of [100, 1000]) {
    peer.tools = Array.from({ length: rig.size(count) }, (_, at) => ({ name: `tool-${at}` }));
    const times = await rig.repeat(async () => {
      const began = performance.now();
      assert.equal((await servers.test(server)).tools.length, peer.tools.length);
      return performance.now() - began;
    }, 3);
    report.add(`Connecting to an MCP server and listing ${count} tools, ms`, times);
  }

  report.add('Chat beside a healthy MCP server, ms', await rig.repeat(() => timeChat(stack), 20));
  peer.silent = true;
  const checking = servers.update(server, http);
  report.add('Chat beside a silent MCP server, ms', await rig.repeat(() => timeChat(stack), 20));
  peer.close();
  await checking;
};
