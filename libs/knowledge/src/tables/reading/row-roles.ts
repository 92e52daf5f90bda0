import { filledCount, isFilled, type Row } from './grid.js';
import { holdsValues, isLabels, type Head } from './header.js';
import { kindOf } from './tally.js';
import { hasInnerLabel, hasTotalLabel, isBareFigures } from './totals.js';

const REMARK =
  /^(?:[*#†©]|```|\(?\d+ rows?\b|page \d|(?:notes?|sources?|generated|exported|printed|created|prepared|confidential|end of|quelle|stand)\b|[^:]{1,30}:(?: |$)|备?注|说明|(?:数据|资料)?来源|制表)/i;

function sameCells(one: Row, other: Row): boolean {
  const same = (cell: unknown, at: number) => cell === (other.cells[at] ?? '');
  return one.cells.every(same) && filledCount(one) === filledCount(other);
}

/** Tells what a row below a header is, if it is no data. */
export class RowRoles {
  constructor(
    private readonly head: Head,
    private readonly names: string[],
  ) {}

  /** Whether it is another header, below a blank line and perhaps a title. */
  startsAnother(row: Row, above: Row[]): boolean {
    const [earlier, previous] = [above[above.length - 2], above[above.length - 1]];
    if (!previous) return false;
    const isTitled = earlier && previous.line > earlier.line + 1 && filledCount(previous) === 1;
    if (row.line === previous.line + 1 && !isTitled) return false;
    if (row.cells.length < 2 || filledCount(row) < 2 || this.repeatsHead(row)) return false;
    if (!isLabels(row, this.head.kinds) || REMARK.test(String(row.cells[0]))) return false;
    const words = row.cells.filter((cell, at) => holdsValues(this.head.kinds[at]) && cell !== '');
    const isOtherWidth = filledCount(row) !== this.names.filter(Boolean).length;
    const areWords = row.cells.every((cell) => !holdsValues(kindOf(cell)));
    return areWords && (words.length > 1 || isOtherWidth || filledCount(previous) === 1);
  }

  repeatsHead(row: Row): boolean {
    for (const header of this.head.header) if (sameCells(row, header)) return true;
    return false;
  }

  mayBeTotal(row: Row): boolean {
    const { kinds } = this.head;
    return hasTotalLabel(row) || hasInnerLabel(row, kinds) || isBareFigures(row, kinds);
  }

  mayBeFooter(row: Row, isApart: boolean): boolean {
    if (this.mayBeTotal(row)) return true;
    const first = String(row.cells.find(isFilled));
    const [filled, width] = [filledCount(row), this.names.filter(Boolean).length];
    if (width === 1) return (isApart || REMARK.test(first)) && this.isRemark(row, isApart);
    if (filled === 1 && kindOf(first) === 'text') {
      const isSentence = first.split(' ').length > 4;
      if (isApart || isSentence || REMARK.test(first) || this.isRemark(row, isApart)) return true;
    }
    const standsOut = isApart || (filled < width && isLabels(row, this.head.kinds));
    if (standsOut && REMARK.test(first)) return filled < width || /[:：]$/.test(first);
    return isApart && filled < width && isLabels(row, this.head.kinds);
  }

  /** Words alone on a line, where a value belongs or repeating a title. */
  isRemark(row: Row, isApart = false): boolean {
    if (filledCount(row) > 1) return false;
    const first = String(row.cells.find(isFilled));
    if (this.head.above.some((title) => sameCells(row, title))) return true;
    if (this.names.length > 1 && row.cells.length === 1 && REMARK.test(first)) return true;
    const at = row.cells.findIndex(isFilled);
    const isFirst = at === this.head.kinds.findIndex((kind) => kind !== 'empty');
    const amongValues = isFirst && holdsValues(this.head.kinds[at]) && kindOf(first) === 'text';
    return amongValues || (isApart && REMARK.test(first));
  }
}
