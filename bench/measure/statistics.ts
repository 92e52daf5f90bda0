export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** By nearest rank, so it is always one of the values. */
export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 50);
}
