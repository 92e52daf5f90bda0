import { SKILL_TOOL, type ToolSpec } from '@waggle/contracts';
import { isObject, parseJson } from '../provider/json.js';
import type { Intent } from './intent.js';
import { bullets, plain } from './markdown.js';
import { PHRASES } from './phrases.js';
import { described, tablesInQuestion } from './tables/answer.js';
import { notesIn, quoted, type KnownColumn, type KnownTable } from './tables/profile.js';
import type { Turn } from './turn.js';

const TOOL = `${SKILL_TOOL}compare-groups`;
const ASKS = /\bcompar|\bdiffer|\bt-test|比较|对比|差异|检验/i;
const BASELINE = /^(?:control|ctrl|baseline|untreated|wt|对照组?)$/i;
/** A sample's column is its group's name and a number. */
const SAMPLE = /^(.*\p{L})[ _.-]?\d+$/u;

type Group = [name: string, columns: KnownColumn[]];
type Figure = (name: string) => string;

const SUMMARIES = {
  en: (a: string, b: string, figure: Figure) =>
    `Of ${figure('rows')} rows, ${figure('tested')} could be tested. **${figure('significant')}** differ at q ≤ ${figure('fdr')}: ${figure('higher')} are higher in ${b} than in ${a}, and ${figure('lower')} are lower`,
  zh: (a: string, b: string, figure: Figure) =>
    `共 ${figure('rows')} 行，其中 ${figure('tested')} 行可以检验。**${figure('significant')}** 行差异显著（q ≤ ${figure('fdr')}）：${b} 高于 ${a} 的有 ${figure('higher')} 行，低于的有 ${figure('lower')} 行`,
};

/** The groups that the question names, the baseline first. */
function groupsIn({ columns }: KnownTable, question: string): Group[] {
  const groups = new Map<string, KnownColumn[]>();
  for (const column of columns) {
    const name = SAMPLE.exec(column.name)?.[1];
    if (name) groups.set(name, [...(groups.get(name) ?? []), column]);
  }
  const place = ([name]: Group) => {
    const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return question.search(new RegExp(`(?<![a-z])${escaped}(?![a-z])`, 'i'));
  };
  const rank = (group: Group) => (BASELINE.test(group[0]) ? -1 : place(group));
  return [...groups].filter((group) => place(group) >= 0).sort((a, b) => rank(a) - rank(b));
}

function callFor(table: KnownTable, question: string) {
  const [a, b, ...more] = groupsIn(table, question);
  if (!a || !b || more.length > 0) return undefined;
  const samples = [...a[1], ...b[1]];
  const id = table.columns.find((column) => !samples.includes(column));
  if (samples.some(({ number }) => !number)) return undefined;
  const list = ([, columns]: Group) => `[${columns.map(({ number }) => number).join(', ')}]`;
  const label = id ? quoted(id.name) : 'row_number() OVER ()';
  const rows = `SELECT ${label} AS id, ${list(a)} AS a, ${list(b)} AS b FROM ${table.sql}`;
  return { rows, name_a: a[0], name_b: b[0] };
}

/**
 * Compares two groups of numbered columns that the question names. Gives the answer, which is empty
 * while a call is wanted, or nothing if the other rules are to go on.
 */
export function byComparison(
  turn: Turn,
  tools: readonly ToolSpec[],
  intent: Intent,
): string | undefined {
  if (!tools.some(({ name }) => name === TOOL) || !ASKS.test(turn.question)) return undefined;
  const question = intent.paths.reduce((rest, path) => rest.replaceAll(path, ' '), turn.question);
  const known = tablesInQuestion(turn, intent).find((table) => callFor(table, question));
  // A profile lists only the first columns of a wide table.
  const [table] = known ? described(turn, known.name) : [];
  const input = table && callFor(table, question);
  const result = input && turn.ask(TOOL, input);
  if (!result) return turn.wanted.length > 0 ? '' : undefined;

  const [source, query] = result.sources ?? [];
  const output = parseJson(source?.text ?? '');
  if (!result.ok || !source || !isObject(output)) {
    return PHRASES[intent.language].failed(
      plain(`${result.text} ${source?.text.split('\n')[0] ?? ''}`),
    );
  }
  const [a, b] = [plain(input.name_a), plain(input.name_b)];
  const summary = SUMMARIES[intent.language](a, b, (name) => String(output[name]));
  const notes = [output.notes, notesIn(query?.text ?? '')]
    .flat()
    .map((note) => plain(String(note)));
  const parts = [
    `${summary} [${source.number}]${intent.language === 'zh' ? '。' : '.'}`,
    plain(String(output.method)),
    bullets(notes),
  ];
  return parts.filter(Boolean).join('\n\n');
}
