import type { Language } from '../intent.js';
import type { Measure } from './question.js';

const en = {
  measures: {
    count: () => 'number of rows',
    distinct: (column) => `number of different ${column} values`,
    sum: (column) => `sum of ${column}`,
    mean: (column) => `mean of ${column}`,
    median: (column) => `median of ${column}`,
    max: (column) => `highest ${column}`,
    min: (column) => `lowest ${column}`,
  } as Record<Measure, (column: string) => string>,
  place: (table: string, filters: string[]) =>
    filters.length > 0 ? `${table}, where ${filters.join(' and ')}` : table,
  value: (what: string, place: string, value: string, source: number) =>
    `In ${place}, the ${what} is **${value}** [${source}].`,
  rows: (place: string, source: number) => `From ${place} [${source}]:`,
  nothing: 'empty',
  shape: (table: string, rows: number, columns: number) =>
    `The table ${table} has ${rows} rows and ${columns} columns`,
  headings: ['Column', 'Type', 'Range and empties'],
  more: 'The result has more rows than are shown here.',
  ignored: (words: string) => `I did not take these words into account: ${words}.`,
  tooHard: (columns: string) =>
    `I can count rows, and give the sum, mean or top values of a column, also by group. Ask for one of these, and name the column: ${columns}.`,
};

export type TablePhrases = typeof en;

const zh: TablePhrases = {
  measures: {
    count: () => '行数',
    distinct: (column) => `${column}的不同取值数`,
    sum: (column) => `${column}的总和`,
    mean: (column) => `${column}的平均值`,
    median: (column) => `${column}的中位数`,
    max: (column) => `${column}的最大值`,
    min: (column) => `${column}的最小值`,
  },
  place: (table, filters) => (filters.length > 0 ? `${table}（${filters.join('，')}）` : table),
  value: (what, place, value, source) => `${place} 中，${what}是 **${value}** [${source}]。`,
  rows: (place, source) => `${place} 的查询结果 [${source}]：`,
  nothing: '空',
  shape: (table, rows, columns) => `表 ${table} 有 ${rows} 行、${columns} 列`,
  headings: ['列', '类型', '范围与空值'],
  more: '结果的行数多于这里显示的。',
  ignored: (words) => `以下词语没有计入查询：${words}。`,
  tooHard: (columns) =>
    `我可以统计行数，计算某一列的总和、平均值或前几名，也可以分组。请这样提问，并写出列名：${columns}。`,
};

export const TABLE_PHRASES: Record<Language, TablePhrases> = { en, zh };
