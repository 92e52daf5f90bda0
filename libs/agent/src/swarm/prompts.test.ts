import fc from 'fast-check';
import { envelopeText } from './prompts.js';

test('whatever its payload, an envelope is one line that reads back as itself', () => {
  const pieces = fc.constantFrom('\n', '\r', '"', '\\', '}', 'MAIL {', '"sender":"/root"', '蜂');
  const holds = fc.property(fc.string({ unit: pieces }), (payload) => {
    const envelope = { type: 'MESSAGE', sender: '/root/a', recipient: '/root', payload };
    const lines = envelopeText(envelope).split(/[\n\r]/);
    expect(lines.map((line) => JSON.parse(line.slice('MAIL '.length)))).toEqual([envelope]);
  });
  fc.assert(holds, { seed: 1 });
});
