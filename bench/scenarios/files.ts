import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Stack } from '@waggle/testing';
import { column, makePdf } from '../../e2e/make-pdf.js';
import { proseLines } from '../prose.js';
import { search, uploadAndRead } from '../search/requests.js';
import type { Scenario } from './scenario.js';

const LINES_PER_PAGE = 50;

const FORMATS = [
  {
    title: 'a PDF',
    name: 'report.pdf',
    write: (pages: string[][]) => makePdf(pages.map((lines) => column(lines))),
  },
  {
    title: 'a text file',
    name: 'report.txt',
    write: (pages: string[][]) => pages.map((lines) => lines.join('\n')).join('\n\n'),
  },
];

/** From the start of the upload until the file is ready. Its last word must then be found. */
async function timeReading(
  stack: Stack,
  { name, write }: (typeof FORMATS)[number],
  pageCount: number,
): Promise<number> {
  const lastWord = randomUUID().replaceAll('-', '');
  const pages = Array.from({ length: pageCount }, (_, page) => proseLines(LINES_PER_PAGE, page));
  pages.at(-1)?.push(lastWord);
  const bytes = write(pages);

  const began = performance.now();
  const fileId = await uploadAndRead(stack, name, bytes);
  const ms = performance.now() - began;

  assert.deepEqual(await search(stack, lastWord, 1), [fileId]);
  return ms;
}

export const files: Scenario = async (rig, report) => {
  const { stack } = await rig.waggle();
  for (const format of FORMATS) {
    await timeReading(stack, format, rig.size(30)); // Starts the parser, and loads its library.
    for (const pages of [30, 300]) {
      const times = await rig.repeat(() => timeReading(stack, format, rig.size(pages)));
      report.add(`Reading ${format.title} of ${pages} pages, ms`, times);
    }
  }
};
