// Measures the citation checks on WiCE: npm run wice -- FOLDER [--split dev] [--rules] [--list]
import { parseArgs } from 'node:util';
import { messageOf, Verdict, type Citation } from '@waggle/contracts';
import type { CheckedClaim } from '@waggle/knowledge';
import { ModelPool } from '@waggle/models';
import { Secrets } from '@waggle/platform';
import { parseSettings, readEnvironment } from '@waggle/platform/settings';
import { check, readCases, withChangedFigures, type Case } from './cases.js';
import { judgeAll } from './judge.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    split: { type: 'string', default: 'dev' },
    rules: { type: 'boolean' },
    list: { type: 'boolean' },
  },
});

function share(part: number, whole: number): string {
  return `${part} of ${whole} (${whole ? ((100 * part) / whole).toFixed(1) : 0}%)`;
}

function isFlagged({ citations }: CheckedClaim): boolean {
  return citations.some(({ verdict }) => verdict === 'UNSUPPORTED');
}

function showsSupport(each: Case): boolean {
  const [from, to] = check(each.claim, each.source).citations[0]?.span ?? [0, 0];
  return each.support.some(([start, end]) => from < end && start < to);
}

function reportRules(cases: Case[]): void {
  const supported = cases.filter(({ label }) => label === 'supported');
  const checked = supported.map(({ claim, source }) => check(claim, source));
  const flagged = checked.filter(isFlagged);
  // A claim that is flagged as it stands would count as caught whatever its figures.
  const changed = supported
    .filter(({ claim, source }) => !isFlagged(check(claim, source)))
    .flatMap((each) => withChangedFigures(each).map((claim) => check(claim, each.source)));
  const missed = changed.filter((claim) => !isFlagged(claim));
  const lengths = checked
    .map(({ citations }) => citations[0]?.span ?? [0, 0])
    .map(([from = 0, to = 0]) => to - from);

  console.log(`Rules alone, on the ${supported.length} supported claims:
  A supporting sentence is shown: ${share(supported.filter(showsSupport).length, supported.length)}
  Median passage: ${lengths.sort((a, b) => a - b)[lengths.length >> 1]} characters
  Wrongly flagged: ${share(flagged.length, supported.length)}
  Caught with a changed figure: ${share(changed.length - missed.length, changed.length)}`);
  if (!options.list) return;
  for (const { text, citations } of flagged)
    console.log(`Flagged for ${citations[0]?.offending}: ${text}`);
  for (const { text } of missed) console.log(`Missed: ${text}`);
}

function reportVerdicts(cases: Case[], citations: (Citation | undefined)[]): void {
  for (const label of new Set(cases.map((each) => each.label).sort())) {
    const own = citations.filter((_, at) => cases[at]?.label === label);
    const counts = Verdict.options.map(
      (verdict) => `${own.filter((each) => each?.verdict === verdict).length} ${verdict}`,
    );
    console.log(`  ${label}: ${counts.join(', ')}`);
  }
}

async function main([folder]: string[]): Promise<void> {
  if (!folder) throw new Error('Name the folder that holds dev.jsonl: npm run wice -- FOLDER');
  const cases = readCases(folder, options.split);
  const claims = cases.map(({ claim, source }, at) => check(claim, source, at + 1));
  reportRules(cases);
  console.log('Verdicts of the rules, by label:');
  reportVerdicts(
    cases,
    claims.map(({ citations }) => citations.at(-1)),
  );
  if (options.rules) return;

  const settings = parseSettings(readEnvironment());
  const pool = new ModelPool(settings, new Secrets(settings));
  const model = pool.get(pool.catalog.idFor('fast'));
  if (model.info.offline) return;
  const { citations, calls, failures } = await judgeAll(claims, model, settings);
  await pool.close();
  console.log(`Verdicts with ${model.info.name} as the judge, in ${calls} calls:`);
  reportVerdicts(cases, citations);
  if (failures.length > 0) throw new Error(`${failures.length} calls failed. ${failures[0]}`);
}

await main(positionals).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
