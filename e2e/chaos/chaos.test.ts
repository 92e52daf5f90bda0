import { failuresIn, runChaos } from './chaos.js';
import { MAIN_FAULTS } from './faults.js';
import { withoutEpochCheck } from './mutation.js';

test('runs come through each main fault with nothing lost, repeated or missed', async () => {
  const report = await runChaos({ seed: 1, runs: 96, faults: MAIN_FAULTS });

  expect(failuresIn(report)).toEqual([]);
  expect(report.faults.toSorted()).toEqual(Object.keys(MAIN_FAULTS).sort());
  expect(report.counts.filesWritten).toBeGreaterThan(0);
}, 400_000);

test('a build without the epoch check is caught', async () => {
  const report = await withoutEpochCheck(() => runChaos({ seed: 1, runs: 0, faults: {} }));

  expect(report.findings.staleWrites).toHaveLength(1);
}, 120_000);
