import assert from 'node:assert/strict';
import { checkClaims, sourceOf } from '@waggle/knowledge';
import { judging, startMockProvider, type MockProvider, type Stack } from '@waggle/testing';
import { proseLines } from '../prose.js';
import type { Scenario } from './scenario.js';

const LINES_PER_CLAIM = 50;

/** A source, and an answer whose claims are in turn copied, reworded, and wrong in their figure. */
function material(claimCount: number, linesPerClaim: number) {
  const lines = proseLines(claimCount * linesPerClaim, claimCount).map(
    (line, at) => `${line.slice(0, -1)} weighs ${1001 + 10 * at} grams.`,
  );
  const claims = Array.from({ length: claimCount }, (_, at) => {
    const line = lines[at * linesPerClaim]?.slice(0, -1) ?? '';
    return [line, line.replace('weighs', 'has'), line.replace('1 grams', '7 grams')][at % 3];
  });
  return { text: lines.join('\n'), answer: claims.map((claim) => `${claim} [1].`).join('\n\n') };
}

function timeRules(claimCount: number): number {
  const { text, answer } = material(claimCount, LINES_PER_CLAIM);
  const sources = new Map([[1, sourceOf({ title: 'Weights', text })]]);
  const began = performance.now();
  const claims = checkClaims(answer, sources, () => true);
  const ms = performance.now() - began;
  const reasons = ['VERBATIM', 'NOT_JUDGED', 'MISSING_FIGURE'];
  assert.deepEqual(
    claims.map(({ citations }) => citations[0]?.reason),
    Array.from({ length: claimCount }, (_, at) => reasons[at % 3]),
  );
  return ms;
}

/** From the answer's last token to the run's end, with a judge that answers at once. */
async function timeVerdicts({ driver, client }: Stack, model: MockProvider, claimCount: number) {
  const { text, answer } = material(claimCount, 1);
  const read = { tool: 'read_file', arguments: { path: 'weights.txt' } };
  model.script({ toolCalls: [read] }, { text: answer, delayMs: 1, pieces: 50 });
  const id = await driver.send('What do they weigh?', { files: { 'weights.txt': text } });
  let [lastText, ended] = [0, 0];
  for await (const { type } of driver.follow(id)) {
    if (type === 'TextDelta') lastText = performance.now();
    if (type === 'RunFinished') ended = performance.now();
  }
  const unsupported = Math.floor(claimCount / 3);
  const counts = 'query ($id: ID!) { run(id: $id) { claimCounts { supported unsupported } } }';
  assert.deepEqual(await client.query(counts, { id }), {
    run: { claimCounts: { supported: claimCount - unsupported, unsupported } },
  });
  return ended - lastText;
}

export const citations: Scenario = async (rig, report) => {
  timeRules(rig.size(30));
  for (const claims of [30, 300]) {
    const times = await rig.repeat(() => Promise.resolve(timeRules(rig.size(claims))));
    report.add(
      `Rules on ${claims} claims and a source of ${claims * LINES_PER_CLAIM} sentences, ms`,
      times,
    );
  }

  const judge = judging(({ claim }) => ({
    verdict: 'supported',
    quotes: [claim.replace(' has ', ' weighs ')],
  }));
  const model = await startMockProvider({ judge, record: false });
  rig.atEnd(() => model.close());
  const { stack } = await rig.startWaggle('Waggle, citing', { env: model.env });
  await timeVerdicts(stack, model, rig.size(12));
  const times = await rig.repeat(() => timeVerdicts(stack, model, rig.size(12)), 5);
  report.add('Last token to the verdicts of 12 claims, ms', times);
};
