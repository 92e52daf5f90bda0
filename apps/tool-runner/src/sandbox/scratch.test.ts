import { join } from 'node:path';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { loadScratch, saveScratch } from './scratch.js';
import { changesBetween } from './tree.js';

/** Few names, so that a file often becomes a folder, and back. */
const { folder } = fc.letrec((tie) => ({
  folder: fc.dictionary(
    fc.constantFrom('a', 'b', '中 c'),
    fc.oneof({ maxDepth: 2 }, fc.constantFrom('', 'x', 'y'), tie('folder')),
  ),
}));

const entriesOf = (content, above = '') =>
  Object.entries(content).flatMap(([name, inner]) =>
    typeof inner === 'string'
      ? [[above + name, Buffer.from(inner)]]
      : [[above + name, null], ...entriesOf(inner, `${above}${name}/`)],
  );

test('saving the changes between two trees turns one into the other', async () => {
  const root = mkdtempSync(join(tmpdir(), 'waggle-scratch-'));
  const scratch = join(root, 'scratch');
  const property = fc.asyncProperty(folder, async (content) => {
    const wanted = new Map(entriesOf(content));
    await saveScratch(scratch, changesBetween(await loadScratch(scratch), wanted));
    const saved = await loadScratch(scratch);
    expect(saved).toEqual(wanted);
    expect(changesBetween(saved, wanted)).toEqual({ written: new Map(), removed: [] });
  });
  await fc
    .assert(property, { seed: 1, numRuns: 60 })
    .finally(() => rmSync(root, { recursive: true }));
});
