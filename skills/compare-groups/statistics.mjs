const MAX_TERMS = 10_000;
const TINY = 1e-300;

export const NOTES = {
  tooFew: 'too few values',
  noVariance: 'no variance',
  oneConstant: 'one group constant',
  notPositive: 'mean not positive',
  missing: 'missing values',
};

/** By Stirling's series, once the argument has been raised to where that is exact. */
function logGamma(given) {
  let [z, product] = [given, 1];
  while (z < 15) product *= z++;
  const w = 1 / (z * z);
  const series = (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / z;
  return (z - 0.5) * Math.log(z) - z + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

/** The regularised incomplete beta function by its continued fraction. `rest` is 1 - x. */
function betaTail(a, b, x, rest) {
  let [fraction, upper, lower] = [1, 1, 0];
  for (let term = 1; term < MAX_TERMS; term++) {
    const m = term >> 1;
    const above = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
    const step = (above * x) / ((a + term - 1) * (a + term));
    lower = 1 / (1 + step * lower || TINY);
    upper = 1 + step / upper || TINY;
    fraction *= upper * lower;
    if (Math.abs(upper * lower - 1) < 1e-15) break;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log(rest) - logBeta) / (a * fraction);
}

/** A small p is the tail itself and never 1 minus the rest, so it keeps all its digits. */
function twoSidedP(t, df) {
  const [x, rest] = [df / (df + t * t), 1 / (1 + df / (t * t))];
  const a = df / 2;
  return x < (a + 1) / (a + 2.5) ? betaTail(a, 0.5, x, rest) : 1 - betaTail(0.5, a, rest, x);
}

/** `error` is the standard error of the mean. Equal values give exactly 0, whatever their size. */
function summary(given) {
  const values = (given ?? []).filter((value) => value !== null);
  const n = values.length;
  const lacks = n === 0 || n < given.length;
  if (n === 0) return { n, lacks, mean: null };
  let [sum, size, spread, squares] = [0, 0, 0, 0];
  for (const value of values) {
    sum += value - values[0];
    size = Math.max(size, Math.abs(value));
    spread = Math.max(spread, Math.abs(value - values[0]));
  }
  const mean = values[0] + sum / n;
  for (const value of values) squares += ((value - mean) / spread) ** 2;
  const error = spread && spread * Math.sqrt(squares / (n - 1) / n);
  // What rounding leaves of 0.1 + 0.2 - 0.3 must not pass for a positive mean.
  return { n, lacks, error, mean: Math.abs(mean) < size * Number.EPSILON ? 0 : mean };
}

function welch(a, b) {
  const error = Math.hypot(a.error, b.error);
  const t = (b.mean - a.mean) / error;
  const df = 1 / ((a.error / error) ** 4 / (a.n - 1) + (b.error / error) ** 4 / (b.n - 1));
  return { t, df, p: twoSidedP(t, df) };
}

function obstacleTo(a, b) {
  if (a.n < 2 || b.n < 2) return NOTES.tooFew;
  return a.error === 0 && b.error === 0 ? NOTES.noVariance : undefined;
}

/** `b` against the baseline `a`. What cannot be worked out is null, and `notes` says why. */
export function compareRow(row, isLog2) {
  const [a, b] = [summary(row.a), summary(row.b)];
  const difference = a.n > 0 && b.n > 0 ? b.mean - a.mean : null;
  const hasRatio = difference !== null && (isLog2 || (a.mean > 0 && b.mean > 0));
  const ratio = isLog2 ? 2 ** difference : b.mean / a.mean;
  const log2Fold = isLog2 ? difference : Math.log2(ratio);
  const obstacle = obstacleTo(a, b);
  const { t = null, df = null, p = null } = obstacle ? {} : welch(a, b);
  const notes = [
    obstacle,
    !obstacle && (a.error === 0 || b.error === 0) && NOTES.oneConstant,
    difference !== null && !hasRatio && NOTES.notPositive,
    (a.lacks || b.lacks) && NOTES.missing,
  ];
  return {
    id: row.id ?? '',
    nA: a.n,
    nB: b.n,
    meanA: a.mean,
    meanB: b.mean,
    difference,
    fold: hasRatio && Number.isFinite(ratio) ? ratio : null,
    log2Fold: hasRatio && Number.isFinite(log2Fold) ? log2Fold : null,
    t,
    df,
    p,
    q: null,
    note: notes.filter(Boolean).join('; '),
  };
}

/** Sets each tested row's `q` by Benjamini and Hochberg, and gives those rows, smallest p first. */
export function adjust(results) {
  const tested = results.filter(({ p }) => p !== null).sort((one, other) => one.p - other.p);
  let least = 1;
  for (let rank = tested.length; rank > 0; rank--) {
    least = Math.min(least, (tested[rank - 1].p * tested.length) / rank);
    tested[rank - 1].q = least;
  }
  return tested;
}
