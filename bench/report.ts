import type { Cost } from './measure/cost.js';
import { median } from './measure/statistics.js';
import type { BySide } from './rig.js';
import { PEER } from './sides/langgraph.js';

type Row = Record<string, string>;

function figure(value: number): string {
  const digits = Math.abs(value) >= 100 ? 0 : 1;
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

function withSpread(values: number[]): string {
  const middle = figure(median(values));
  if (values.length === 1) return middle;
  return `${middle} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;
}

/** Padded as Prettier would, so that it can be pasted. */
function markdownTable(rows: Row[]): string {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const columns = names.map((name) => {
    const cells = rows.map((row) => row[name] ?? '');
    const width = Math.max(3, name.length, ...cells.map(({ length }) => length));
    return [name, '-'.repeat(width), ...cells].map((cell) => cell.padEnd(width));
  });
  const line = (at: number) => `| ${columns.map((column) => column[at]).join(' | ')} |`;
  return Array.from({ length: rows.length + 2 }, (_, at) => line(at)).join('\n');
}

/** Gathers the figures of all scenarios. Each is shown as its median, with its range. */
export class Report {
  private readonly comparisons: Row[] = [];
  private readonly programs: Row[] = [];
  private readonly own: Row[] = [];

  /** Less is better. `target` is the highest ratio to the peer that Waggle aims for. */
  compare<Result>(
    measure: string,
    results: BySide<Result>,
    pick: (result: Result) => number,
    target?: number,
  ): void {
    const row: Row = { Measure: measure };
    for (const [title, rounds] of results) row[title] = withSpread(rounds.map(pick));

    const peer = results.get(PEER);
    const ours = [...results].filter(([title]) => title !== PEER);
    if (peer && ours.length > 0) {
      const ratios = ours.map(([, rounds]) => median(rounds.map(pick)) / median(peer.map(pick)));
      row.Ratio = ratios.map((ratio) => ratio.toFixed(2)).join(', ');
      if (target) row.Target = `${target}, ${(ratios[0] ?? NaN) <= target ? 'met' : 'missed'}`;
    }
    this.comparisons.push(row);
  }

  /** Compares the CPU per run, and notes which programs used it. */
  compareCpu(workload: string, costs: BySide<Cost>, target?: number): void {
    this.compare(`${workload}: CPU per run, ms`, costs, ({ cpuMs }) => cpuMs, target);
    for (const [title, rounds] of costs) {
      const row: Row = { 'CPU per run, ms': workload, Side: title };
      for (const name of Object.keys(rounds[0]?.cpuMsByProgram ?? {})) {
        row[name] = figure(median(rounds.map((cost) => cost.cpuMsByProgram[name] ?? 0)));
      }
      this.programs.push(row);
    }
  }

  /** A figure of Waggle alone. */
  add(measure: string, values: number[]): void {
    this.own.push({ Measure: measure, Waggle: withSpread(values) });
  }

  toString(): string {
    const tables = [this.comparisons, this.programs, this.own].filter((rows) => rows.length > 0);
    return tables.map(markdownTable).join('\n\n');
  }
}
