import fs from 'node:fs';
import { chartOf, csvOf, rounded, shortId, tableOf } from './report.mjs';
import { adjust, compareRow, NOTES } from './statistics.mjs';

const TOP_ROWS = 10;

const MEANINGS = {
  [NOTES.tooFew]: 'Not tested, as a group has fewer than 2 values',
  [NOTES.noVariance]: 'Not tested, as neither group varies',
  [NOTES.oneConstant]: 'Tested although one group does not vary, which can make p too small',
  [NOTES.notPositive]: 'No fold change, as a mean is zero or negative',
  [NOTES.missing]: 'Missing values were left out, not filled in',
};

function methodOf({ name_a, name_b, log2 }) {
  const fold = log2
    ? `2^(mean of ${name_b} - mean of ${name_a}), as the values are log2`
    : `mean of ${name_b} / mean of ${name_a}`;
  return `Two-sided Welch's t-test for each row, on the values as given, with samples taken as independent. q is p adjusted by Benjamini-Hochberg over the tested rows. Fold change is ${fold}.`;
}

function notesOn(results) {
  const count = (holds) => results.filter(holds).length;
  const counts = [
    ...Object.entries(MEANINGS).map(([sign, says]) => [
      says,
      count(({ note }) => note.includes(sign)),
    ]),
    [
      'Tested with only 2 values in a group, which shows little',
      count(({ p, nA, nB }) => p !== null && Math.min(nA, nB) === 2),
    ],
    ['p is too small to compute, and is given as 0', count(({ p }) => p === 0)],
    [
      'Repeated ids were kept as rows of their own',
      results.length - new Set(results.map(({ id }) => id)).size,
    ],
  ];
  return counts
    .filter(([, rows]) => rows > 0)
    .map(([says, rows]) => `${says}: ${rows} ${rows === 1 ? 'row' : 'rows'}.`);
}

const { rows: results, ...options } = JSON.parse(fs.readFileSync(0, 'utf8'));
// In place, so that a large input and its results are not both in memory.
results.forEach((row, at) => (results[at] = compareRow(row, options.log2)));
const tested = adjust(results);
const significant = tested.filter(({ q }) => q <= options.fdr);
const higher = significant.filter(({ difference }) => difference > 0).length;

const ranked = tested.concat(results.filter(({ p }) => p === null));
if (tested.length > 0) {
  fs.writeFileSync('1-chart.block.json', JSON.stringify(chartOf(tested, options)));
}
fs.writeFileSync('2-table.block.json', JSON.stringify(tableOf(ranked, options)));
fs.writeFileSync('comparison.csv', csvOf(results, options));

const output = {
  status: tested.length === results.length ? 'answer' : 'partial',
  method: methodOf(options),
  rows: results.length,
  tested: tested.length,
  fdr: options.fdr,
  significant: significant.length,
  higher,
  lower: significant.length - higher,
  notes: notesOn(results),
  top: tested.slice(0, TOP_ROWS).map(({ id, meanA, meanB, fold, p, q }) => ({
    id: shortId(id),
    mean_a: rounded(meanA, 6),
    mean_b: rounded(meanB, 6),
    fold_change: rounded(fold),
    p: rounded(p),
    q: rounded(q),
  })),
};
console.log(JSON.stringify(output));
