import { lastAtMost } from '../sentences.js';
import { monthsIn, takeDates, type Day } from './dates.js';
import { declaredScales, figuresIn, isOnClock, nounOf } from './figures.js';
import { narrowed } from './number-words.js';

/** The kind of every number as it is written, and of those that have no unit or noun. */
export const ANY = 'any';
export const BARE = 'bare';
/** The parts of a time of day, which count nothing. */
export const CLOCK = 'clock';

/** Words that stand for a number which a claim may write in digits. */
const IMPLIED: [RegExp, string, number][] = [
  [/\bhalf\b|\bhalved\b|一半|半数/i, 'share', 1 / 2],
  [/\b(?:a|one)[ -]third\b|三分之一/i, 'share', 1 / 3],
  [/\btwo[ -]thirds\b|三分之二/i, 'share', 2 / 3],
  [/\b(?:a|one)[ -]quarter\b|四分之一/i, 'share', 1 / 4],
  [/\bthree[ -]quarters\b|四分之三/i, 'share', 3 / 4],
  [/\b(?:twice|doubled?|both|pair|couple)\b|翻倍/i, ANY, 2],
  [/\b(?:thrice|tripled?)\b/i, ANY, 3],
  [/\b(?:no|none)\b|没有/i, ANY, 0],
  [/\ba decade\b/i, ANY, 10],
  [/\ba century\b/i, ANY, 100],
  [/\ban hour\b/i, 'time', 3600],
  [/\bhalf an hour\b|半个?小时/i, 'time', 1800],
  [/\ba week\b/i, 'time', 604_800],
  [/\ba year\b/i, 'time', 31_557_600],
];

/** A table may give months by their numbers. */
const MONTH_COLUMN = /(?:month|月份?)"? *(?:[,|\t]|$)/im;

/** The figures and dates of one source, for look-ups that do not read it again. */
export class Holdings {
  readonly scales: number[];
  /** What it gives a count of. */
  readonly counted = new Set<string>();
  private readonly values = new Map<string, number[]>();
  private readonly days = new Set<string>();

  constructor(source: string) {
    const text = narrowed(source);
    const { dates, rest } = takeDates(text);
    this.scales = declaredScales(rest);
    for (const month of monthsIn(rest)) this.addDay({ month });
    for (const day of dates.flatMap(({ readings }) => readings)) this.addDay(day);
    for (const [words, kind, value] of IMPLIED) if (words.test(rest)) this.add(kind, value);

    for (const figure of figuresIn(rest)) {
      if (isOnClock(figure)) {
        this.add(CLOCK, Number(figure.text));
        continue;
      }
      const noun = nounOf(figure);
      if (noun) this.counted.add(noun);
      for (const { value, unit } of figure.readings) {
        this.add(ANY, value);
        if (unit) this.add(unit.kind, value * unit.factor + (unit.offset ?? 0));
        else if (!noun || value < 1) this.add(BARE, value);
      }
    }
    for (const values of this.values.values()) values.sort((a, b) => a - b);
    if (!MONTH_COLUMN.test(rest)) return;
    for (let month = 1; month <= 12; month++) {
      if (this.hasValue(BARE, month, month)) this.addDay({ month });
    }
  }

  hasValue(kind: string, low: number, high: number): boolean {
    const values = this.values.get(kind) ?? [];
    return (values[lastAtMost(values, high)] ?? -Infinity) >= low;
  }

  /** A date that the source gives without its year may have any year that the source names. */
  hasDay({ year, month, day }: Day): boolean {
    const has = (inYear: unknown) => this.days.has([inYear, month, day].join());
    if (year === undefined) return has('any');
    return has(year) || (has(undefined) && this.hasValue(ANY, year, year));
  }

  private addDay({ year, month, day }: Day): void {
    for (const inYear of [year, 'any']) {
      this.days.add([inYear, month, day].join()).add([inYear, month, undefined].join());
    }
    for (const part of [year, day]) if (part) this.add(ANY, part);
  }

  private add(kind: string, value: number): void {
    const values = this.values.get(kind);
    if (values) values.push(value);
    else this.values.set(kind, [value]);
  }
}
