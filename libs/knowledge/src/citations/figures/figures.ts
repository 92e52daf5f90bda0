import { terms } from '@waggle/contracts';
import { CHINESE_NUMBER, ENGLISH_NUMBER, SCALES, wholeValue } from './number-words.js';
import { anyOf, unitAtStartOf, type Unit } from './units.js';

/** One thing that a written figure may mean. `step` is the worth of its last written digit, or 0 if it is exact. */
export interface Reading {
  value: number;
  step: number;
  unit?: Unit;
}

export interface Figure {
  text: string;
  readings: Reading[];
  /** The text on either side. */
  before: string;
  after: string;
  inWords: boolean;
}

const SPACED = String.raw`\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d)){1,5}(?:[.,]\d+)?`;
const DIGITS = String.raw`(?:${SPACED}|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)(?:e[+-]?\d{1,3}\b)?`;
const FIGURE = new RegExp(`(?<digits>${DIGITS})|${ENGLISH_NUMBER}|${CHINESE_NUMBER}`, 'gi');
const SCALE = new RegExp(`^[ \u00a0-]?[多余]?${anyOf(SCALES.keys())}`, 'i');
const RANGE = /^ ?(?:[-–—~至到]|to|and|or) ?[$€£¥]?\d[\d.,]*/;
const AROUND = 32;

function decimal(written: string): Reading {
  const [mantissa = '', exponent = '0'] = written.toLowerCase().split('e');
  const decimals = mantissa.split('.')[1]?.length ?? 0;
  return { value: Number(written), step: 10 ** (Number(exponent) - decimals) };
}

/** Commas and points group digits or start decimals, by country. In a CSV row they part cells. */
function readDigits(digits: string, mayBeCells: boolean): Reading[] {
  const joined = digits.replace(/[\s'’]/g, '');
  const forms: string[] = [];
  if (/^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?(?:e.+)?$/i.test(joined)) {
    forms.push(joined.replaceAll(',', ''));
  } else if (/^\d+,\d+$/.test(joined)) forms.push(joined.replace(',', '.'));
  const isPlain = forms.length > 0 && !/,\d\d?$/.test(joined);
  if (/^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/.test(joined)) {
    forms.push(joined.replaceAll('.', '').replace(',', '.'));
  }
  if (!isPlain || mayBeCells || digits.includes(' ')) {
    const cells = digits.split(/[, ]/);
    forms.push(...cells.flatMap((cell) => (Number.isNaN(Number(cell)) ? cell.split('.') : cell)));
  }
  return [...new Set(forms)].map(decimal);
}

/** "3 to 5 million" gives its first number the scale and unit of its second. "5 m" has two readings. */
function withSuffix(numbers: Reading[], suffix: string): Reading[] {
  const [written = '', name = ''] = SCALE.exec(suffix) ?? [];
  const scale = SCALES.get(name.toLowerCase());
  const unit = unitAtStartOf(suffix);
  const scaledUnit = unitAtStartOf(suffix.slice(written.length));
  return numbers.flatMap(({ value, step }) => [
    ...(scale ? [{ value: value * scale, step: step * scale, unit: scaledUnit }] : []),
    ...(!scale || unit || /^[a-z]$/i.test(name) ? [{ value, step, unit }] : []),
  ]);
}

/** "1998–99" ends in 1999, and 百分之五 is 5%. */
function otherReadings({ value }: Reading, before: string): Reading[] {
  if (before.endsWith('百分之')) return withSuffix([{ value, step: 1 }], '%');
  const century = /\b([12]\d)\d\d ?[-–/] ?$/.exec(before)?.[1];
  return century && value < 100 ? [{ value: Number(century) * 100 + value, step: 0 }] : [];
}

function readWords(written: string): Reading {
  const value = wholeValue(written);
  const scale = /(?:thousand|illion|[千万亿])$/i.test(written) ? lastPlace(value) : 1;
  return { value, step: Math.min(scale, decimal(String(value)).step < 1 ? 0.1 : scale) };
}

/** The worth of the last digit that is not a zero: 100 for 4,300. */
export function lastPlace(value: number): number {
  let place = 1;
  while (value > 0 && place < 1e15 && Math.round(value) % (place * 10) === 0) place *= 10;
  return place;
}

export function* figuresIn(text: string): Generator<Figure> {
  for (const { 0: written, index, groups } of text.matchAll(FIGURE)) {
    const end = index + written.length;
    const before = text.slice(Math.max(index - AROUND, 0), index);
    const after = text.slice(end, end + AROUND);
    const mayBeCells =
      before.endsWith(',') ||
      /^,\S/.test(after) ||
      (before.endsWith('\n') && /^\r?(?:\n|$)/.test(after));
    const numbers = groups?.digits ? readDigits(written, mayBeCells) : [readWords(written)];
    const range = RANGE.exec(after)?.[0];
    const readings = [
      ...withSuffix(numbers, after),
      ...(range ? withSuffix(numbers, after.slice(range.length)) : []),
      ...numbers.flatMap((number) => otherReadings(number, before)),
    ].filter(({ value }) => Number.isFinite(value));
    const suffix = /^ ?%/.exec(after)?.[0] ?? SCALE.exec(after)?.[0] ?? '';
    yield { text: written + suffix, readings, before, after, inWords: !groups?.digits };
  }
}

/** The hours, minutes or seconds of a time such as 13:05. */
export function isOnClock({ before, text, after }: Figure): boolean {
  return (
    /^\d\d?$/.test(text) &&
    (/^:[0-5]\d(?!\d)/.test(after) || (/\d:$/.test(before) && text.length === 2))
  );
}

/** What a figure counts: "hive" in "four hives", and 天 in 三天. */
export function nounOf({ after }: Figure): string | undefined {
  const [, word, measure] = /^ ([a-z]{3,})|^ ?([天人名位次年周月岁家台个])/i.exec(after) ?? [];
  return word ? terms(word)[0] : measure;
}

const DECLARED =
  /(?<![\d.] ?|[a-z])(thousand|million|billion)s?(?![a-z])|[$€£(_] ?(k|m|mn|bn|b)(?![a-z])|(?<![\d一二两三四五六七八九十百千] ?)(百万|千|万|亿)(?=[元美人吨)）])/gi;

/** The scales that a text names apart from a number, as a table's header does. */
export function declaredScales(text: string): number[] {
  const names = [...text.matchAll(DECLARED)].map(([, word, short, han]) => word ?? short ?? han);
  return [...new Set(names.flatMap((name = '') => SCALES.get(name.toLowerCase()) ?? []))];
}
