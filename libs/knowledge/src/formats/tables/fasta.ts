import type { Grid, Row } from '../../tables/reading/grid.js';
import { Unreadable } from '../format.js';

const HEADER = ['id', 'description', 'length', 'sequence'];

function alphabetOf(letters: string): string {
  if (/^[ACGTRYSWKMBDHVN*.-]*$/.test(letters)) return 'DNA';
  return /^[ACGURYSWKMBDHVN*.-]*$/.test(letters) ? 'RNA' : 'protein';
}

/** The records as a table, and a sentence on what they hold. */
export function readFasta(text: string): { grid: Grid; about: string } {
  const [before = '', ...records] = text.replace(/^;.*/gm, '').split(/^[ \t]*>/m);
  if (before.trim() || records.length === 0) {
    throw new Unreadable('The file is not FASTA: its first line does not start with ">".');
  }
  const seen = new Uint8Array(128);
  const rows = records.map((record, at): Row => {
    const [title = ''] = record.split(/[\r\n]/, 1);
    const [id = ''] = title.trim().split(/\s/, 1);
    const sequence = record.slice(title.length).replace(/[\s\d]+/g, '');
    const stray = /[^a-z*.-]/i.exec(sequence)?.[0];
    if (stray)
      throw new Unreadable(`The FASTA is damaged: the sequence of ${id} holds "${stray}".`);
    for (let index = 0; index < sequence.length; index++) seen[sequence.charCodeAt(index)] = 1;
    const description = title.trim().slice(id.length).trim();
    return { line: at + 1, cells: [id, description, sequence.length, sequence] };
  });
  const found = [...seen.keys()].filter((code) => seen[code]);
  const letters = [...new Set(String.fromCharCode(...found).toUpperCase())].sort().join('');
  return {
    grid: { header: HEADER, rows: () => rows },
    about: `FASTA with ${rows.length} ${alphabetOf(letters)} records, in the letters ${letters}.`,
  };
}
