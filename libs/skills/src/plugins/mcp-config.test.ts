import fc from 'fast-check';
import { serversIn } from './mcp-config.js';

test('variables take their defaults, or wait for an admin, and the root stays for later', () => {
  const env = { PORT: 80, MODE: '${MODE:-fast}', KEY: 'k-${KEY}', DIR: '${CLAUDE_PLUGIN_ROOT}/d' };
  const [server] = serversIn('.mcp.json', { 'My DB': { command: '${RUN:-node}', env } }, []);
  expect(server.settings).toMatchObject({ name: 'my-db', command: 'node' });
  expect(server.secrets.map(({ value }) => value)).toEqual(['80', 'fast', undefined, env.DIR]);
});

test('every entry becomes a server or is named, and none may reach a private network', () => {
  const field = fc.constantFrom('type', 'url', 'command', 'args', 'env', 'privateNetwork');
  const likely = fc.constantFrom('node', 'https://a.example/', '${X}', 'sse', true);
  const entry = fc.dictionary(field, fc.oneof(likely, fc.jsonValue()), { maxKeys: 3 });
  const entries = fc.dictionary(
    fc.stringMatching(/^[a-z .]{0,5}$/),
    fc.oneof(entry, fc.jsonValue()),
  );
  const property = fc.property(entries, (mcpServers) => {
    const unused = [];
    const servers = serversIn('.mcp.json', { mcpServers }, unused);
    expect(servers.length + unused.length).toBe(Object.keys(mcpServers).length);
    expect(servers.filter(({ settings }) => settings.privateNetwork)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
