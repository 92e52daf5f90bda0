// An MCP server over stdio that needs no package: one JSON-RPC message a line.
import { createInterface } from 'node:readline';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const A_MONDAY = Date.parse('1970-01-05');
const teams = process.env.ROTA_TEAMS.split(',');

const tool = {
  name: 'on_call',
  description: 'Which team is on call on a day. Teams change on Mondays.',
  inputSchema: {
    type: 'object',
    properties: { day: { type: 'string', format: 'date' } },
    required: ['day'],
  },
  annotations: { readOnlyHint: true },
};

const methods = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'rota', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [tool] }),
  'tools/call': ({ arguments: { day } }) => {
    const week = Math.floor((Date.parse(day) - A_MONDAY) / WEEK_MS);
    const text = `${teams.at(week % teams.length)} is on call on ${day}.`;
    return { content: [{ type: 'text', text }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = Object.hasOwn(methods, method)
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
