import type { ClaimCounts } from '../citations.js';

const en = {
  unsupported: '(⚠ not supported)',
  sources: 'Sources',
  noSource: 'There is no such source.',
  page: (page: number) => `page ${page}`,
  unfinished: 'The run did not complete, so this answer may be cut short and unchecked.',
  firstRows: (shown: number, total: number) => `The first ${shown} of ${total} rows.`,
  claims: ({ total, supported, unsupported, unverified }: ClaimCounts) =>
    `Cited claims supported by their sources: ${supported} of ${total}. Not supported: ${unsupported}. Not verified: ${unverified}.`,
};

export type Words = typeof en;

const zh: Words = {
  unsupported: '（⚠ 无依据）',
  sources: '来源',
  noSource: '不存在此来源。',
  page: (page) => `第 ${page} 页`,
  unfinished: '本次运行没有完成，回答可能不完整，也未经核查。',
  firstRows: (shown, total) => `共 ${total} 行，这里是前 ${shown} 行。`,
  claims: ({ total, supported, unsupported, unverified }) =>
    `${total} 条带引用的陈述中，${supported} 条有依据，${unsupported} 条无依据，${unverified} 条未核实。`,
};

/** A Chinese name or quotation does not make an answer Chinese. */
export function wordsFor(text: string): Words {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(/\p{sc=Han}/gu) > count(/\p{sc=Latin}+/gu) ? zh : en;
}
