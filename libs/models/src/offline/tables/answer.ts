import type { Intent } from '../intent.js';
import type { Findings } from '../look-up.js';
import { plain } from '../markdown.js';
import { PHRASES } from '../phrases.js';
import type { Turn } from '../turn.js';
import { TABLE_PHRASES, type TablePhrases } from './phrases.js';
import { notesIn, quoted, readProfile, readResult, type KnownTable } from './profile.js';
import { asksForFigure, readQuestion, sqlFor, unexplained, type Question } from './question.js';

const TOOL = 'query_table';
const TABLE_FILE = /\.(?:[ct]sv|xlsx?|jsonl?)$/i;
const MAX_TABLES = 5;
const MAX_ROWS = 50;
const WAITING: Findings = { found: [], remarks: [] };
/** A condition that was not understood would make any figure wrong. */
const CONDITION =
  /[\d<>=]|\b(?:not?|except|excluding|without|over|under|above|below|than|between|before|after|since|last)\b|[不除]|[大小高低]于|超过|以[上下前后]/;
const ASKS_SHAPE = /\b(?:columns|fields|profile|structure)\b|哪些列|什么列|字段|描述|结构/i;

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

function grid([header = [], ...rows]: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const text = (cells: string[]) => line(cells.map(plain));
  return [text(header), line(header.map(() => '---')), ...rows.map(text)].join('\n');
}

export function described(turn: Turn, name: string): KnownTable[] {
  const result = turn.ask(TOOL, { sql: `DESCRIBE ${quoted(name)}` });
  return result?.ok ? readProfile(result.sources?.[0]?.text) : [];
}

/** Those of the library and the folder, or of the one file there that has this name. */
function elsewhere(turn: Turn, fileName = ''): KnownTable[] {
  const listing = turn.ask(TOOL, { sql: 'SHOW TABLES' });
  const paths = [...(listing?.text ?? '').matchAll(/"([^"\\]+)"/g)].map(([, path = '']) => path);
  const uploads = (listing?.sources ?? [])
    .filter(({ title }) => title.endsWith(fileName))
    .flatMap(({ text }) => readProfile(text).map(({ name }) => name));
  const names = [...uploads, ...paths.filter((path) => path.endsWith(fileName))];
  return names.slice(0, MAX_TABLES).flatMap((name) => described(turn, name));
}

export function tablesInQuestion(turn: Turn, { paths }: Intent): KnownTable[] {
  const attached = turn.allFiles.flat();
  if (paths.length > 0) {
    return paths.flatMap((path) => {
      const upload = attached.find(({ name }) => name === path);
      if (upload) return readProfile(upload.profile);
      return TABLE_FILE.test(path) ? elsewhere(turn, path) : [];
    });
  }
  const files = turn.files.length > 0 ? turn.files : attached.toReversed();
  if (files.length > 0) return files.flatMap(({ profile }) => readProfile(profile));
  return asksForFigure(turn.question) ? elsewhere(turn) : [];
}

function describe(turn: Turn, tables: KnownTable[], say: TablePhrases): Findings {
  const found = tables.slice(0, MAX_TABLES).flatMap((known) => {
    const source = turn.ask(TOOL, { sql: `DESCRIBE ${known.sql}` })?.sources?.[0];
    const { name, rowCount, columns, notes } = readProfile(source?.text)[0] ?? known;
    return [
      say.shape(plain(name), rowCount, columns.length) + (source ? ` [${source.number}]` : ''),
      grid([say.headings, ...columns.map(({ name, type, facts }) => [name, type, facts])]),
      ...notes.map(plain),
    ];
  });
  return { found, remarks: [] };
}

/** The values of text columns that the rest of the question names, such as "in the North". */
function filtersIn(turn: Turn, table: KnownTable, words: string) {
  let rest = words;
  const lookUps = table.columns
    .filter(({ type }) => type === 'VARCHAR')
    .map(({ name }) => [literal(name), quoted(name)])
    .map(
      ([name, column]) =>
        `SELECT ${name} AS name, ${column} AS value FROM ${table.sql} WHERE contains(${literal(words.trim())}, lower(${column}))`,
    );
  const sql = `SELECT DISTINCT * FROM (${lookUps.slice(0, 20).join(' UNION ALL ')}) ORDER BY length(value) DESC, name LIMIT 50`;
  const result = lookUps.length > 0 && unexplained(words) ? turn.ask(TOOL, { sql }) : undefined;
  const values = new Map<string, string[]>();
  for (const [name = '', value = ''] of readResult(result?.sources?.[0]?.text ?? '', sql).slice(
    1,
  )) {
    const escaped = value.toLowerCase().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const pattern = new RegExp(`(?<![a-z0-9])${escaped}(?![a-z0-9])`);
    const isKnown = values.get(name)?.some((each) => each.toLowerCase() === value.toLowerCase());
    if (!isKnown && (!pattern.test(rest) || !unexplained(value.toLowerCase()))) continue;
    rest = rest.replace(pattern, ' ');
    values.set(name, [...(values.get(name) ?? []), value]);
  }
  const filters = [...values].map(
    ([name, all]) => `${quoted(name)} IN (${all.map(literal).join(', ')})`,
  );
  return { filters, shown: [...values].map(([name, all]) => `${name} = ${all.join(', ')}`), rest };
}

function compute(turn: Turn, intent: Intent, table: KnownTable, question: Question): Findings {
  const say = TABLE_PHRASES[intent.language];
  const { filters, shown, rest } = filtersIn(turn, table, question.rest);
  if (turn.wanted.length > 0) return WAITING;

  const ownWords = table.name.toLowerCase().split(/[_/.]/);
  const ignored = unexplained(rest)
    .split(' ')
    .filter((word) => word && !ownWords.includes(word));
  const label = question.measure ? say.measures[question.measure](question.of?.name ?? '') : '';
  const sql = sqlFor(question, table, filters, label);
  if (!sql || CONDITION.test(ignored.join(' '))) {
    const columns = table.columns.map(({ name }) => plain(name)).join(', ');
    return { found: [], remarks: [say.tooHard(columns)] };
  }
  const isChart = question.by && /\b(?:chart|plot|graph)\b|图/i.test(turn.question);
  const result = turn.ask(TOOL, isChart ? { sql, show: 'bar' } : { sql });
  const source = result?.sources?.[0];
  if (!result?.ok || !source) {
    const { failed, unfinished } = PHRASES[intent.language];
    const cause = source?.text.split('\n')[0] ?? result?.text;
    return { found: [], remarks: [cause ? failed(plain(cause)) : unfinished] };
  }
  const rows = readResult(source.text, sql);
  const place = say.place(plain(source.title), [...shown, question.year ?? []].flat().map(plain));
  const found =
    question.by || question.top
      ? [say.rows(place, source.number), grid(rows.slice(0, MAX_ROWS + 1))]
      : [
          say.value(
            plain(label),
            place,
            plain(rows[1]?.[0] || say.nothing).replace(/^\\-/, '-'),
            source.number,
          ),
        ];
  const remarks = [
    ...(rows.length > MAX_ROWS + 1 ? [say.more] : []),
    ...(ignored.length > 0 ? [say.ignored(plain(ignored.join(' ')))] : []),
    ...notesIn(source.text).map(plain),
  ];
  return { found, remarks };
}

/** Nothing, if the question is not one for a table. */
export function aboutTables(turn: Turn, intent: Intent): Findings | undefined {
  if (intent.expand) return undefined;
  const tables = tablesInQuestion(turn, intent);
  if (turn.wanted.some(({ tool }) => tool === TOOL)) return WAITING;

  const text = [...intent.paths, intent.write ?? '\0'].reduce(
    (rest, path) => rest.replaceAll(path, ' '),
    turn.question.slice(0, 600),
  );
  const isMentioned = ({ name }: KnownTable) =>
    Number(text.toLowerCase().includes(name.replace(/^.*_/, '')));
  const [best] = tables
    .map((table) => ({ table, question: readQuestion(text, table) }))
    .sort(
      (a, b) => b.question.named - a.question.named || isMentioned(b.table) - isMentioned(a.table),
    );
  if (!best) return undefined;

  const { table, question } = best;
  const files = turn.files.length > 0 ? turn.files : (turn.allFiles.at(-1) ?? []);
  const onlyTables =
    files.length > 0 && files.every(({ profile }) => readProfile(profile).length > 0);
  const isSubject = intent.paths.length > 0 || onlyTables;
  const countsRows = question.measure === 'count' && /\brows\b|行/i.test(text);
  const asksShape = ASKS_SHAPE.test(text) && question.named === 0;
  if ((question.measure || question.top) && !asksShape) {
    if (isSubject || countsRows || question.of) return compute(turn, intent, table, question);
  }
  const isGeneral =
    intent.overview ||
    (!intent.topic &&
      !intent.time &&
      intent.list === undefined &&
      !intent.write &&
      turn.files.length + intent.paths.length > 0);
  return isSubject && (asksShape || isGeneral)
    ? describe(turn, tables, TABLE_PHRASES[intent.language])
    : undefined;
}
