import type { Choice, Note, NoteKind } from '../table.js';
import { readDate } from './dates.js';
import { exampleOf } from './grid.js';
import { readNumber } from './numbers.js';
import { byShape } from './shapes.js';
import { isEmptyMark, type Sighting, type Tally } from './tally.js';

export interface Conversion {
  choice?: Choice;
  type: string;
  example?: string;
  /** Missing where SQL reads every cell as it is written. */
  convert?: (cell: string) => string;
}

/** How a column is stored. Further conversions are the choices that a person can settle on. */
export interface Typing {
  conversions: [Conversion, ...Conversion[]];
  notes: Note[];
  isNumeric: boolean;
}

/** What the rest of the file says about a column's spelling. */
export interface Custom {
  proven: Set<Choice>;
  /** Semicolons part the cells where the comma is the decimal mark. */
  delimiter?: string;
}

const MARKS = ['DECIMAL_POINT', 'DECIMAL_COMMA'] as const;
const ORDERS = ['DAY_FIRST', 'MONTH_FIRST'] as const;
const AS_TEXT: Conversion = { type: 'VARCHAR' };

function note(kind: NoteKind, { count, line, example }: Sighting, readAs?: string): Note[] {
  return count > 0 ? [{ kind, count, line, example: exampleOf(example), readAs }] : [];
}

function text(...notes: Note[]): Typing {
  return { conversions: [AS_TEXT], notes, isNumeric: false };
}

/** The one choice that the column proves, or else the one that the whole table does. */
function provenOf<One extends Choice>(choices: readonly One[], tally: Tally, custom: Custom) {
  const own = choices.filter((choice) => tally.proven.has(choice));
  const found = own.length > 0 ? own : choices.filter((choice) => custom.proven.has(choice));
  return found.length === 1 ? found[0] : undefined;
}

/** Rows repeat their dates, and reading a spelling costs more than looking it up. */
function remembering(read: (cell: string) => string): (cell: string) => string {
  const known = new Map<string, string>();
  return (cell) => {
    const value = known.get(cell) ?? read(cell);
    if (known.size < 10_000) known.set(cell, value);
    return value;
  };
}

const otherwise = (cell: string) => (isEmptyMark(cell) ? '' : cell);

function asNumber(tally: Tally, choice: (typeof MARKS)[number]): Required<Conversion> {
  const convert = byShape((cell) => {
    const numeral = readNumber(cell);
    return numeral?.[choice] ?? numeral?.DECIMAL_POINT ?? numeral?.DECIMAL_COMMA ?? otherwise(cell);
  });
  const type = tally.widths[choice].type ?? AS_TEXT.type;
  return { choice, type, convert, example: convert(tally.twoWayNumbers.example) };
}

function asDate(tally: Tally, choice: (typeof ORDERS)[number]): Required<Conversion> {
  const convert = remembering((cell) => {
    const moment = readDate(cell);
    return moment?.[choice] ?? moment?.DAY_FIRST ?? moment?.MONTH_FIRST ?? otherwise(cell);
  });
  const type = tally.hasTime ? 'TIMESTAMP' : 'DATE';
  return { choice, type, convert, example: convert(tally.twoWayDates.example) };
}

/** Values of another kind keep the column text, in which the rest is spelled as SQL can cast it. */
function typed(tally: Tally, { type, convert }: Required<Conversion>, strays: Sighting[]): Typing {
  const { respelled, emptyMarks, twoWayNumbers } = tally;
  const changed = respelled.count > 0 ? respelled : twoWayNumbers;
  const readAs = convert(changed.example);
  const notes = [
    ...(readAs === changed.example ? [] : note('RESPELLED', changed, readAs)),
    ...note('EMPTY_MARK', emptyMarks),
  ];
  const isPlain = notes.length === 0 && respelled.count === 0;
  const [stray, ...more] = strays.flatMap((sighting) => note('STRAY_TEXT', sighting, type));
  if (stray) notes.push({ ...stray, count: more.reduce((sum, n) => sum + n.count, stray.count) });
  return {
    conversions: [{ type: stray ? AS_TEXT.type : type, convert: isPlain ? undefined : convert }],
    notes,
    isNumeric: !/^(?:DATE|TIME)/.test(type),
  };
}

function likelierMark({ twoWayNumbers, hasWholeNumbers }: Tally, { delimiter }: Custom) {
  if (delimiter !== ';') return 'DECIMAL_POINT';
  // Beside 987, both 1.234 and 1,234 are likely to be whole numbers.
  const hasComma = twoWayNumbers.example.includes(',');
  return hasComma === hasWholeNumbers ? 'DECIMAL_POINT' : 'DECIMAL_COMMA';
}

function numberColumn(tally: Tally, custom: Custom): Typing {
  const { twoWayNumbers, units, texts, dates, truths } = tally;
  if (units.size > 1) {
    return text({ kind: 'MIXED_UNITS', count: units.size, example: [...units].join(' ') });
  }
  const proven = provenOf(MARKS, tally, custom);
  const conversion = asNumber(tally, proven ?? likelierMark(tally, custom));
  if (tally.hasCodes || conversion.type === AS_TEXT.type) return text();

  const typing = typed(tally, conversion, [texts, dates, truths]);
  const isUsual =
    custom.delimiter !== ';' && !custom.proven.has('DECIMAL_COMMA') && tally.respelled.count === 0;
  if (proven || isUsual || twoWayNumbers.count === 0) return typing;

  const [{ type }] = typing.conversions;
  const choices = MARKS.map((mark) => asNumber(tally, mark));
  typing.conversions.push(
    ...choices.map((one) => (type === AS_TEXT.type ? { ...one, type } : one)),
  );
  typing.notes = [
    ...note('AMBIGUOUS_NUMBER', twoWayNumbers, conversion.example),
    ...typing.notes.filter(({ kind }) => kind !== 'RESPELLED'),
  ];
  return typing;
}

function dateColumn(tally: Tally, custom: Custom): Typing {
  const { twoWayDates, texts, numbers, truths } = tally;
  const strays = [texts, numbers, truths];
  const byCustom = !tally.hasUndottedDates && !tally.proven.has('MONTH_FIRST');
  const order = provenOf(ORDERS, tally, custom) ?? (byCustom ? 'DAY_FIRST' : undefined);
  if (order || twoWayDates.count === 0) {
    return typed(tally, asDate(tally, order ?? 'DAY_FIRST'), strays);
  }
  const typing = text(...note('AMBIGUOUS_DATE', twoWayDates));
  for (const choice of ORDERS) {
    const conversion = asDate(tally, choice);
    const [{ type }] = typed(tally, conversion, strays).conversions;
    typing.conversions.push({ ...conversion, type });
  }
  return typing;
}

/** Decides on all of a column's cells. No value is lost to a type that it does not fit. */
export function typeColumn(tally: Tally, custom: Custom): Typing {
  const { numbers, dates, truths, emptyMarks } = tally;
  const values = tally.filled - emptyMarks.count;
  if (numbers.count > values / 2) return numberColumn(tally, custom);
  if (dates.count > values / 2) return dateColumn(tally, custom);
  if (values === 0 || truths.count < values) return text();
  const convert = emptyMarks.count > 0 ? otherwise : undefined;
  const notes = note('EMPTY_MARK', emptyMarks);
  return { conversions: [{ type: 'BOOLEAN', convert }], notes, isNumeric: false };
}
