import { wordsOf } from '../words.js';
import { quoted, type KnownColumn, type KnownTable } from './profile.js';

export type Measure = 'count' | 'distinct' | 'sum' | 'mean' | 'median' | 'max' | 'min';

/** What a plain question asks of one table. */
export interface Question {
  measure?: Measure;
  of?: KnownColumn;
  by?: { sql: string; name: string };
  top?: { count: number; descending: boolean };
  year?: string;
  /** How many of the table's columns it names. */
  named: number;
  /** The words that none of this accounts for. */
  rest: string;
}

const MEASURES: [Measure, RegExp][] = [
  [
    'distinct',
    /\b(?:how many |number of |count )?(?:distinct|unique|different)\b|多少种|几种|不同的?/,
  ],
  ['mean', /\b(?:average|mean|avg)\b|平均[值数]?|均值/],
  ['median', /\bmedian\b|中位数/],
  ['count', /\b(?:how many|number of|count)\b|多少[行条个笔名位]|几[行条个笔]|行数|[条个]数|计数/],
  ['sum', /\b(?:sum(?! up)|total|how much|add up)\b|总和|总计|合计|求和|之和|汇总|一?共|总(?!结)/],
];
const HIGH =
  /\b(?:top|highest|largest|biggest|most|best|max(?:imum)?)\b|最[高大多]值?|前(?=\s*[\d一二两三四五六七八九十])/;
const LOW = /\b(?:bottom|lowest|smallest|least|fewest|worst|min(?:imum)?)\b|最[低小少]值?/;
const NUMBER_WORDS = [
  'one two three four five six seven eight nine ten'.split(' '),
  [...'一二三四五六七八九十'],
];
const COUNT = new RegExp(
  String.raw`(?<![\w.])(?:\d{1,3}|${NUMBER_WORDS[0]?.join('|')})(?![\w.])|[一二两三四五六七八九十](?=[个名条行位]|$|\P{L})`,
  'u',
);
const PERIOD = /\b(?:by|per|each) (month|year)\b|\b(month|year)ly\b|[每按各]个?([月年])份?/;
const FILLER =
  /\b(?:rows?|records?|entries|lines|tables?|sheets?|files?|data|columns?|values?|each|per|overall|altogether|all|show|list|give|tell|please|there|grouped|group|calculate|compute|chart|plot|graph|many|much|attached|spreadsheet)\b|[这该]个?|表格?|文件|数据|记录|多少|分别|计算|统计|列出|图表?|请问?|[每各哪]个?|按照?|[一总]共|[的是有中里个名条行位了吗呢共总]/g;

/** Whether it is worth looking for a table that the question does not name. */
export function asksForFigure(question: string): boolean {
  return /\b(?:sum of|total|average|top \d+|how many rows)\b|总和|合计|平均|多少行|总.+多少/i.test(
    question,
  );
}

function spelled(name: string): RegExp {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['\0'];
  const body = words.join('[^\\p{L}\\p{N}]*').replace(/(?<=[a-z]{2})y$/, '(?:y|ies)');
  return new RegExp(`(?<![a-z0-9])${body.replace(/(?<=[a-z]{3})s$/, '')}(?:e?s)?(?![a-z0-9])`, 'u');
}

/** What is left of a text once the words that ask nothing are gone. */
export function unexplained(rest: string): string {
  const words = rest.replace(FILLER, ' ').split(/[^\p{L}\p{N}<>=]+/u);
  const tells = (word: string) => /^(?:not?|[<>=]+)$/.test(word) || wordsOf(word).length > 0;
  return words.filter(tells).join(' ');
}

export function readQuestion(text: string, table: KnownTable): Question {
  let rest = text.toLowerCase();
  function take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(rest) ?? undefined;
    if (match) rest = rest.replace(pattern, ' '.repeat(match[0].length));
    return match;
  }
  const asksWhich = /\b(?:which|who)\b|哪|谁/.test(rest);
  const named = table.columns
    .toSorted((one, other) => other.name.length - one.name.length)
    .flatMap((column) => {
      const match =
        take(spelled(column.name)) ?? take(spelled(column.name.replace(/\s*[(（].*/, '')));
      return match ? { column, at: match.index } : [];
    })
    .sort((one, other) => one.at - other.at);
  const follows = (at: number, pattern: RegExp) => pattern.test(text.toLowerCase().slice(0, at));

  const date = table.columns.find(({ type }) => /^(?:DATE|TIMESTAMP)/.test(type));
  const period = date && take(PERIOD)?.slice(1).find(Boolean);
  const year = date && take(/(?<!\d)(?:19|20)\d\d(?!\d)年?/)?.[0].slice(0, 4);
  const extreme = take(HIGH) ? 'max' : take(LOW) ? 'min' : undefined;
  if (extreme) take(HIGH);
  const counted = extreme && take(COUNT)?.[0].replace('两', '二');
  let measure = MEASURES.filter(([, pattern]) => take(pattern))[0]?.[0];

  const numbers = named.filter(({ column }) => column.number);
  const isGroup = ({ at }: { at: number }) =>
    follows(at, /(?:\b(?:by|per|each)|[每各按]个?照?) *$/);
  const group =
    named.find(({ column }) => !column.number && column !== date) ??
    named.find(
      (each) => isGroup(each) && (numbers.length > 1 || !each.column.number || measure === 'count'),
    );
  const of = numbers.find((each) => each !== group)?.column;
  let by = group && { sql: quoted(group.column.name), name: group.column.name };
  if (date && period) {
    const format = /month|月/.test(period) ? '%Y-%m' : '%Y';
    by = { sql: `strftime(${quoted(date.name)}, '${format}')`, name: period };
  }

  const question = {
    named: named.length,
    rest,
    year: year && `year(${quoted(date.name)}) = ${year}`,
  };
  const isOneColumn = group && named.length === 1 && !isGroup(group);
  if (
    measure === 'distinct' ||
    (measure === 'count' && isOneColumn && !follows(group.at, /rows|have|with/))
  ) {
    return { ...question, measure: 'distinct', of: named[0]?.column };
  }
  if (measure === 'count' && of) measure = 'sum';
  if (!extreme) return { ...question, measure: measure ?? (by && of ? 'sum' : undefined), of, by };
  if (!counted && !asksWhich && (!group || isGroup(group)) && of && !measure) {
    return { ...question, measure: extreme, of, by };
  }
  const place = Math.max(...NUMBER_WORDS.map((words) => words.indexOf(counted ?? '')));
  const top = { count: Number(counted) || place + 1 || 1, descending: extreme === 'max' };
  return { ...question, measure: measure ?? (by && (of ? 'sum' : 'count')), of, by, top };
}

const FUNCTIONS = { sum: 'sum', mean: 'avg', median: 'median', max: 'max', min: 'min' };

function aggregate({ measure, of }: Question): string | undefined {
  if (measure === 'count') return 'count(*)';
  if (measure === 'distinct') return of && `count(DISTINCT ${quoted(of.name)})`;
  return measure && of && `${FUNCTIONS[measure]}(${of.number})`;
}

/** Nothing if the question does not say enough. `label` names the computed column. */
export function sqlFor(question: Question, table: KnownTable, filters: string[], label: string) {
  const { by, top, of, measure, year } = question;
  const conditions = [...filters, ...(year ? [year] : [])];
  const from = `FROM ${table.sql}${conditions.length > 0 ? ` WHERE ${conditions.join(' AND ')}` : ''}`;
  const ranked = (value: string) =>
    top ? `${value} ${top.descending ? 'DESC' : 'ASC'} NULLS LAST LIMIT ${top.count}` : '1';
  if (top && !by) return of?.number && `SELECT * ${from} ORDER BY ${ranked(of.number)}`;

  const value = measure && aggregate(question);
  if (!value) return undefined;
  if (!by) return `SELECT ${value} AS ${quoted(label)} ${from}`;
  const list = `${by.sql} AS ${quoted(by.name)}, ${value} AS ${quoted(label)}`;
  return `SELECT ${list} ${from} GROUP BY 1 ORDER BY ${ranked('2')}`;
}
