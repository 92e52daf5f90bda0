import { BELOW_HUNDRED, CHINESE_DIGIT, wholeValue } from './number-words.js';

export interface Day {
  year?: number;
  month: number;
  day?: number;
}

export interface WrittenDate {
  text: string;
  /** 03/04/2024 has two. */
  readings: Day[];
  /** "2010-11" may be a month or two years, so its figures are left in the text. */
  mayBeYears: boolean;
}

/** English, and then German, French and Spanish where they differ. */
const MONTHS = [
  'january|jan|januar|janvier|enero',
  'february|feb|februar|février|febrero',
  'march|mar|märz|mars|marzo',
  'april|apr|avril|abril',
  'may|mai|mayo',
  'june|jun|juni|juin|junio',
  'july|jul|juli|juillet|julio',
  'august|aug|août|agosto',
  'september|sept|sep|septembre|septiembre',
  'october|oct|oktober|octobre|octubre',
  'november|nov|novembre|noviembre',
  'december|dec|dezember|décembre|diciembre',
];
const MONTH_NUMBERS = new Map(
  MONTHS.flatMap((names, at) => names.split('|').map((name) => [name, at + 1] as const)),
);

const MONTH = String.raw`(?<![a-z])(?<month>${MONTHS.join('|')})(?![a-z])\.?`;
const DIGIT_DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\d%]|[.,:]\d{1,3}(?!\d))`;
const DAY = String.raw`(?:${DIGIT_DAY}|\b${BELOW_HUNDRED}(?<=st|nd|rd|th))`;
const DAYS = String.raw`(?<day>${DAY})(?: ?(?:[-–—&]|to|and) ?(?<last>${DIGIT_DAY}))?`;
const YEAR = String.raw`(?<year>[12]\d{3})(?!\d)`;
const START = String.raw`(?<!\d[.,:/]?)`;
const NUMERAL = String.raw`(?:\d{1,2}|[一二三四五六七八九十]{1,3})`;

/** The more that a form says, the earlier it stands. `first` and `second` are day and month. */
const FORMS = [
  String.raw`${START}${YEAR}[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?!\d)`,
  String.raw`${START}(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.]${YEAR}`,
  String.raw`${START}(?<first>\d\d?)/(?<second>\d\d?)/(?<short>\d\d)(?!\d)`,
  String.raw`(?:(?<year>\d{4}|${CHINESE_DIGIT}{4}) ?年 ?)?(?<month>${NUMERAL}) ?月(?: ?(?<day>${NUMERAL}) ?[日号])?`,
  String.raw`${MONTH}\s{1,2}${DAYS},?\s{0,2}${YEAR}`,
  String.raw`${START}${DAYS}\.?(?: of | de |[\s-])?${MONTH}(?:(?:,?\s| de |-)?${YEAR})?`,
  String.raw`${MONTH}\s(?:the )?${DAYS}`,
  String.raw`${MONTH}(?:,?\s| of | de |-)${YEAR}`,
  String.raw`${START}${YEAR}[-/](?<month>0[1-9]|1[0-2])(?!\d)`,
].map((form) => new RegExp(form, 'gi'));
const LONE_MONTH = new RegExp(MONTH, 'gi');

function monthNumber(written: string): number {
  return MONTH_NUMBERS.get(written.toLowerCase()) ?? wholeValue(written);
}

function readingsOf(parts: Record<string, string | undefined>): Day[] {
  const { month = '', day, last, first, second, short } = parts;
  // These two are verbs, too.
  if (/^ma(?:y|rch)$/.test(month) && !parts.year) return [];
  const years = short ? [`20${short}`, `19${short}`] : [parts.year];
  const pairs = first
    ? [
        [first, second],
        [second, first],
      ]
    : [[month, day], ...(last ? [[month, last]] : [])];
  return years
    .flatMap((year) =>
      pairs.map(([month = '', day]) => ({
        year: year ? wholeValue(year) : undefined,
        month: monthNumber(month),
        day: day ? wholeValue(day) : undefined,
      })),
    )
    .filter(({ month, day = 1 }) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
}

/** The dates of a text, and the text with blanks in their place. */
export function takeDates(text: string): { dates: WrittenDate[]; rest: string } {
  const dates: WrittenDate[] = [];
  let rest = text;
  for (const form of FORMS) {
    rest = rest.replace(form, (written, ...details: unknown[]) => {
      const readings = readingsOf(details.at(-1) as Record<string, string | undefined>);
      if (readings.length === 0) return written;
      const mayBeYears =
        /^\d{4}[-/]\d\d$/.test(written) &&
        Number(written.slice(2, 4)) + 1 === Number(written.slice(5));
      dates.push({ text: written.replace(/\.$/, ''), readings, mayBeYears });
      return mayBeYears ? written : ' '.repeat(written.length);
    });
  }
  return { dates, rest };
}

export function monthsIn(text: string): number[] {
  return [...text.matchAll(LONE_MONTH)].map(({ groups }) => monthNumber(groups?.month ?? ''));
}
