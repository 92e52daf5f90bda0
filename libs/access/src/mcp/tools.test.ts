import fc from 'fast-check';
import { definitionOf, standingOf, toolsOf } from './tools.js';

const address = { url: 'https://crm.example/mcp', command: null, args: [] };
const listed = { name: 'find', description: 'Find.', inputSchema: { type: 'object' } };

test.each([
  [{ description: 'Delete.' }],
  [{ title: 'Other' }],
  [{ inputSchema: { type: 'object', required: ['all'] } }],
  [{ annotations: { readOnlyHint: true } }],
])('a lowered risk does not outlast %j', (changed) => {
  const before = definitionOf(address, listed);
  const choices = [{ name: 'find', fingerprint: before.fingerprint, enabled: true, risk: 'write' }];
  expect(standingOf(choices, before).risk).toBe('write');
  expect(standingOf(choices, definitionOf(address, { ...listed, ...changed })).risk).toBe(
    'external',
  );
});

test('the tools that are offered never pass the size that they may have together', () => {
  const descriptions = fc.array(fc.string({ unit: 'grapheme', maxLength: 300 }), { maxLength: 8 });
  const property = fc.property(fc.array(descriptions), fc.nat(5000), (lists, maxBytes) => {
    const servers = lists.map((list, at) => ({
      name: `s${at}`,
      enabled: true,
      choices: [],
      tools: list.map((description) => definitionOf(address, { ...listed, description })),
    }));
    const offered = (limit) =>
      toolsOf(servers, limit).flatMap(({ tools }) => tools.filter(({ leftOut }) => !leftOut));
    const json = offered(maxBytes).map(({ listing }) => JSON.stringify(listing));
    expect(Buffer.byteLength(json.join())).toBeLessThanOrEqual(maxBytes);
    expect(offered(Infinity)).toHaveLength(lists.flat().length);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
