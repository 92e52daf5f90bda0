import type { Choice } from '../table.js';
import { dayExists, readDate } from './dates.js';
import type { RawCell } from './grid.js';
import { NumberWidth, readNumber } from './numbers.js';

const EMPTY_MARK =
  /^(?:#?n[./]?a\.?|n\.d\.|k\.a\.|null|\\N|nan|nat|none|nil|missing|[-–—.?/]{1,3}|\p{Sc} ?-|- ?\p{Sc}|#(?:DIV\/0!|VALUE!|REF!|NUM!|NULL!|NAME\?)|无|暂无)$/iu;
const TRUTH = /^(?:true|false)$/i;
const ISO_TIME = String.raw`[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?Z?`;
const ISO_MOMENT = new RegExp(String.raw`^\d{4}-\d\d-\d\d(?:${ISO_TIME})?$`);
const DAY_OF_ANY_YEAR = String.raw`[12]\d\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
/** After this many cells of text, a column that is mostly text is looked at no further. */
const SURELY_TEXT = 1000;

export function isEmptyMark(cell: RawCell): boolean {
  return typeof cell === 'string' && EMPTY_MARK.test(cell);
}

export type CellKind = 'empty' | 'number' | 'date' | 'truth' | 'text';

export function kindOf(cell: RawCell | undefined): CellKind {
  if (typeof cell === 'number') return 'number';
  if (!cell || isEmptyMark(cell)) return 'empty';
  if (/^\d+$/.test(cell) || readNumber(cell)) return 'number';
  if (readDate(cell)) return 'date';
  return TRUTH.test(cell) ? 'truth' : 'text';
}

/** How often something was seen, and its first case. */
export class Sighting {
  count = 0;
  example = '';
  line?: number;

  add(example: string, line: number): void {
    if (this.count++ > 0) return;
    this.example = example;
    this.line = line;
  }
}

function digitsAt(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

function isIsoMoment(cell: string): boolean {
  if (!ISO_MOMENT.test(cell)) return false;
  const year = digitsAt(cell, 0) * 100 + digitsAt(cell, 2);
  return dayExists(year, digitsAt(cell, 5), digitsAt(cell, 8));
}

/** Matches dates that are tallied as this one is, if it is spelled as SQL spells them. */
export function isoPattern(cell: string): string | undefined {
  if (!isIsoMoment(cell)) return undefined;
  return cell.length > 10 ? DAY_OF_ANY_YEAR + ISO_TIME : DAY_OF_ANY_YEAR;
}

/** What the cells of one column have been. Each passes through `add`, or is like one that did. */
export class Tally {
  readonly numbers = new Sighting();
  readonly dates = new Sighting();
  readonly truths = new Sighting();
  readonly texts = new Sighting();
  readonly emptyMarks = new Sighting();
  /** Values that SQL would not read as they are written. */
  readonly respelled = new Sighting();
  /** Values that two choices read differently. */
  readonly twoWayNumbers = new Sighting();
  readonly twoWayDates = new Sighting();
  /** The choices that some value leaves as the only one. */
  readonly proven = new Set<Choice>();
  readonly widths = { DECIMAL_POINT: new NumberWidth(), DECIMAL_COMMA: new NumberWidth() };
  readonly units = new Set<string>();

  hasTime = false;
  hasCodes = false;
  hasWholeNumbers = false;
  hasUndottedDates = false;
  /** Once set, further cells change nothing. */
  isText = false;

  get sightings(): Sighting[] {
    const { numbers, dates, truths, texts, emptyMarks } = this;
    const spellings = [this.respelled, this.twoWayNumbers, this.twoWayDates];
    return [numbers, dates, truths, texts, emptyMarks, ...spellings];
  }

  get filled(): number {
    const { numbers, dates, truths, texts, emptyMarks } = this;
    return numbers.count + dates.count + truths.count + texts.count + emptyMarks.count;
  }

  add(cell: RawCell, line: number): void {
    if (cell === '' || this.isText) return;
    if (typeof cell === 'number') return this.addTyped(String(cell), line);
    if (this.addPlainNumber(cell, line) || this.addIsoDate(cell, line)) return;
    if (isEmptyMark(cell)) return this.emptyMarks.add(cell, line);
    if (TRUTH.test(cell)) return this.truths.add(cell, line);
    if (this.addNumber(cell, line) || this.addDate(cell, line)) return;
    this.texts.add(cell, line);
    this.hasCodes ||= /^0\d+$/.test(cell);
    this.weighTexts();
  }

  /** Counts cells like an earlier one, which `add` counted in these sightings. */
  addAgain(sightings: Sighting[], times: number): void {
    if (this.isText) return;
    for (const sighting of sightings) sighting.count += times;
    if (sightings[0] === this.texts) this.weighTexts();
  }

  private weighTexts(): void {
    this.isText = this.texts.count > SURELY_TEXT && this.texts.count > this.filled / 2;
  }

  private addTyped(number: string, line: number): void {
    this.numbers.add(number, line);
    this.widths.DECIMAL_POINT.add(number);
    this.widths.DECIMAL_COMMA.add(number);
  }

  /** The commonest cell, such as `-12.5`, without a regular expression or an allocation. */
  private addPlainNumber(cell: string, line: number): boolean {
    const { length } = cell;
    const start = cell.charCodeAt(0) === 45 ? 1 : 0;
    if (length > 18) return false;
    let point = length;
    for (let at = start; at < length; at++) {
      const code = cell.charCodeAt(at);
      if (code === 46 && point === length) point = at;
      else if (code < 48 || code > 57) return false;
    }
    const whole = point - start;
    const scale = point === length ? 0 : length - point - 1;
    const leadsWithZero = cell.charCodeAt(start) === 48;
    if (whole === 0 || point === length - 1 || (leadsWithZero && whole > 1)) return false;

    const mayBeGrouped = scale === 3 && whole <= 3 && !leadsWithZero;
    this.numbers.add(cell, line);
    this.widths.DECIMAL_POINT.addDigits(whole, scale);
    this.widths.DECIMAL_COMMA.addDigits(mayBeGrouped ? whole + 3 : whole, mayBeGrouped ? 0 : scale);
    if (mayBeGrouped) this.twoWayNumbers.add(cell, line);
    else if (scale > 0) this.proven.add('DECIMAL_POINT');
    else this.hasWholeNumbers = true;
    return true;
  }

  private addIsoDate(cell: string, line: number): boolean {
    if (!isIsoMoment(cell)) return false;
    this.dates.add(cell, line);
    this.hasTime ||= cell.length > 10;
    return true;
  }

  private addNumber(cell: string, line: number): boolean {
    const numeral = readNumber(cell);
    if (!numeral) return false;
    const { DECIMAL_POINT: point, DECIMAL_COMMA: comma, unit } = numeral;
    this.numbers.add(cell, line);
    this.widths.DECIMAL_POINT.add(point ?? comma ?? '');
    this.widths.DECIMAL_COMMA.add(comma ?? point ?? '');
    if (!point || !comma) this.proven.add(point ? 'DECIMAL_POINT' : 'DECIMAL_COMMA');
    else if (point !== comma) this.twoWayNumbers.add(cell, line);
    if (point !== cell) this.respelled.add(cell, line);
    if (unit) this.units.add(unit);
    return true;
  }

  private addDate(cell: string, line: number): boolean {
    const moment = readDate(cell);
    if (!moment) return false;
    const { DAY_FIRST: dayFirst, MONTH_FIRST: monthFirst } = moment;
    this.dates.add(cell, line);
    this.respelled.add(cell, line);
    this.hasTime ||= moment.hasTime;
    if (!dayFirst || !monthFirst) {
      this.proven.add(dayFirst ? 'DAY_FIRST' : 'MONTH_FIRST');
    } else if (dayFirst !== monthFirst) {
      this.twoWayDates.add(cell, line);
      this.hasUndottedDates ||= !moment.dotted;
    }
    return true;
  }
}
