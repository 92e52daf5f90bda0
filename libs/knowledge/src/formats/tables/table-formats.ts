import type { Grid } from '../../tables/reading/grid.js';
import { Unreadable, type Content, type Format, type Section } from '../format.js';
import { checkArchive, isZip } from '../office.js';
import { decodeBytes, plainLines } from '../text.js';
import { delimitedGrid, isTabSeparated } from './delimited.js';
import { readFasta } from './fasta.js';
import { jsonGrids } from './json.js';
import { damaged, workbookGrids } from './workbook.js';

const COMPOUND_FILE = 'd0cf11e0';

/** A file that is text stays readable as it is written, beside its tables. */
function textContent(text: string, tables: Content['tables']): Content {
  return {
    get sections(): Section[] {
      return [{ text: plainLines(text) }];
    },
    isBlank: !/\S/.test(text),
    tables,
  };
}

function readDelimited(text: string): Content {
  return textContent(text, () => ({ grids: [delimitedGrid(text)] }));
}

function sheetText(grid: Grid): Section {
  const lines = Array.from(grid.rows(), ({ cells }) => cells.join('\t'));
  return { heading: grid.name, text: `${lines.join('\n')}\n\n` };
}

async function readWorkbook(content: Buffer | string): Promise<Content> {
  const grids = await workbookGrids(content);
  if (!grids.some((grid) => [...grid.rows()].some(({ cells }) => cells.length > 0))) {
    throw new Unreadable('The workbook is empty: none of its sheets holds a value.');
  }
  return {
    get sections() {
      return grids.map(sheetText);
    },
    isBlank: false,
    tables: () => ({ grids }),
  };
}

/** The bytes decide among these, since exports often carry another one's extension. */
const spreadsheet: Format = {
  matches: (name) => /\.(?:csv|tsv|tab|xls[xm]?)$/i.test(name),
  async read(bytes, _onProgress, { maxUnpackedBytes }, name) {
    if (isZip(bytes)) await checkArchive(bytes, maxUnpackedBytes);
    if (isZip(bytes) || bytes.toString('hex', 0, 4) === COMPOUND_FILE) return readWorkbook(bytes);
    if (/\.xls[xm]$/i.test(name)) throw damaged('it does not start as a workbook does');
    const text = decodeBytes(bytes);
    const isMarkup = /\.xls$/i.test(name) && /^\s*</.test(text);
    return isMarkup ? readWorkbook(text) : readDelimited(text);
  },
};

/** What Excel saves as text. */
const tabbedText: Format = {
  matches: (name) => /\.txt$/i.test(name),
  read(bytes) {
    const text = decodeBytes(bytes);
    return isTabSeparated(text) ? readDelimited(text) : { sections: [{ text: plainLines(text) }] };
  },
};

const json: Format = {
  matches: (name) => /\.(?:json|jsonl|ndjson)$/i.test(name),
  read(bytes, _onProgress, _limits, name) {
    const text = decodeBytes(bytes);
    return textContent(text, () => ({ grids: jsonGrids(text, !/\.json$/i.test(name)) }));
  },
};

const fasta: Format = {
  matches: (name) => /\.(?:fasta|fa|fna|faa)$/i.test(name),
  read(bytes) {
    const text = decodeBytes(bytes);
    return textContent(text, () => {
      const { grid, about } = readFasta(text);
      return { grids: [grid], about };
    });
  },
};

export const TABLE_FORMATS = [spreadsheet, tabbedText, json, fasta];
