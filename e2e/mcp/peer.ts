import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  Server,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/server';

const PAGE = 2;

export interface PeerTool extends Partial<Tool> {
  name: string;
  run?: (given: unknown, signal: AbortSignal) => CallToolResult | Promise<CallToolResult>;
}

export const saying = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

/** An MCP server of the 2026 era on the loopback address, which lists its tools in pages. */
export async function startPeer(tools: PeerTool[], pageSize = PAGE) {
  const calls: { name: string; given: unknown }[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const state = { tools, silent: false };

  const handler = createMcpHandler(() => {
    const capabilities = { tools: { listChanged: true } };
    const server = new Server({ name: 'peer', version: '1' }, { capabilities });
    server.setRequestHandler('tools/list', ({ params }) => {
      // The first cursor is the empty string, which is a cursor like any other.
      const from = params?.cursor === undefined ? 0 : Number(params.cursor || pageSize);
      const to = from + pageSize;
      return {
        tools: state.tools
          .slice(from, to)
          .map(({ run, ...tool }) => ({ inputSchema: { type: 'object' as const }, ...tool })),
        ...(to < state.tools.length && { nextCursor: from === 0 ? '' : String(to) }),
      };
    });
    server.setRequestHandler('tools/call', ({ params: { name, arguments: given } }, context) => {
      calls.push({ name, given });
      const tool = state.tools.find((each) => each.name === name);
      return tool?.run?.(given, context.mcpReq.signal) ?? saying(`${name} is done.`);
    });
    return server;
  });
  const serve = toNodeHandler(handler);
  const http = createServer((request, response) => {
    headers.push(request.headers);
    if (!state.silent) void serve(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const { port } = http.address() as AddressInfo;

  return Object.assign(state, {
    url: `http://127.0.0.1:${port}/mcp`,
    calls,
    headers,
    announce: () => handler.notify.toolsChanged(),
    drop: () => http.closeAllConnections(),
    reopen: () => once(http.listen(port, '127.0.0.1'), 'listening'),
    close() {
      http.close();
      http.closeAllConnections();
    },
  });
}
