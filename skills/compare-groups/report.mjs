const TABLE_ROWS = 1000;
/** A crowded chart keeps this many of the smallest p, and as many evenly from the rest. */
const CHART_ROWS = 2000;
const ID_CHARS = 100;
const SMALLEST_P = 1e-308;
const TRAILING_ZEROS = /(?:\.0+|(\.\d*[1-9])0+)(?=e|$)/;
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

export function rounded(value, digits = 4) {
  return typeof value === 'number' ? Number(value.toPrecision(digits)) : value;
}

export function shortId(id) {
  return id.length > ID_CHARS ? `${[...id].slice(0, ID_CHARS).join('')}…` : id;
}

function headings({ name_a: a, name_b: b }) {
  return {
    id: 'id',
    nA: `n ${a}`,
    nB: `n ${b}`,
    meanA: `mean ${a}`,
    meanB: `mean ${b}`,
    difference: 'difference',
    fold: 'fold change',
    log2Fold: 'log2 fold change',
    t: 't',
    df: 'df',
    p: 'p',
    q: 'q',
    note: 'note',
  };
}

/** Text is quoted, and gets an apostrophe where a spreadsheet would run it as a formula. */
function csvCell(cell) {
  if (cell === null || Number.isSafeInteger(cell)) return cell ?? '';
  if (typeof cell === 'number') return cell.toPrecision(12).replace(TRAILING_ZEROS, '$1');
  return cell && `"${FORMULA_START.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;
}

/** Every row, in the order given. */
export function csvOf(results, options) {
  const names = headings(options);
  const keys = Object.keys(names);
  const line = (row) => `${keys.map((key) => csvCell(row[key])).join(',')}\r\n`;
  return `\uFEFF${line(names)}${results.map(line).join('')}`;
}

export function tableOf(ranked, options) {
  const names = headings(options);
  const cells = ({ id, meanA, meanB, fold, p, q, note }) => [
    shortId(id),
    ...[meanA, meanB].map((mean) => rounded(mean, 6)),
    ...[fold, p, q].map((value) => rounded(value, 3)),
    note,
  ];
  return {
    type: 'table',
    title: `${options.name_b} against ${options.name_a}: Welch's t-test, q by Benjamini-Hochberg`,
    columns: ['id', 'meanA', 'meanB', 'fold', 'p', 'q', 'note'].map((key) => names[key]),
    rows: ranked.slice(0, TABLE_ROWS).map(cells),
    totalRows: ranked.length,
  };
}

/** A volcano plot. Where most rows have no fold change, the difference of the means stands in. */
export function chartOf(tested, { name_a, name_b, fdr }) {
  const withFold = tested.filter(({ log2Fold }) => log2Fold !== null);
  const byFold = withFold.length * 2 >= tested.length;
  const all = byFold ? withFold : tested;
  const step = Math.ceil((all.length - CHART_ROWS) / CHART_ROWS);
  const drawn = all.filter((_, rank) => rank < CHART_ROWS || rank % step === 0);
  const x = byFold ? 'log2 fold change' : 'difference of means';
  const parts = [
    `${name_b} against ${name_a}`,
    step > 1 && `the ${CHART_ROWS} smallest p, and 1 in ${step} of the rest`,
    all.length < tested.length && `without ${tested.length - all.length} that have no fold change`,
  ];
  return {
    type: 'chart',
    kind: 'point',
    title: parts.filter(Boolean).join(', '),
    columns: ['id', x, '-log10 p', 'result'],
    x,
    y: ['-log10 p'],
    series: 'result',
    rows: drawn.map(({ id, log2Fold, difference, p, q }) => [
      shortId(id),
      rounded(byFold ? log2Fold : difference),
      rounded(-Math.log10(Math.max(p, SMALLEST_P))),
      q <= fdr ? `q ≤ ${fdr}` : `q > ${fdr}`,
    ]),
  };
}
