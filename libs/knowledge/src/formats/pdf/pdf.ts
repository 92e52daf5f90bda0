import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { messageOf } from '@waggle/contracts';
import type { PDFPageProxy } from 'pdfjs-dist';
import { Unreadable, type Content, type Format } from '../format.js';
import { linesOf, type Line } from './lines.js';
import { pdfSections } from './sections.js';

/** A scan may carry a stamp or a page number as real text. */
const STAMP_CHARS = 30;
/** More than a frame or a background: a drawing, or letters that were turned into outlines. */
const MANY_SHAPES = 20;

const loadLibrary = () => import('pdfjs-dist/legacy/build/pdf.mjs');

async function hasPicture(page: PDFPageProxy): Promise<boolean> {
  const { OPS } = await loadLibrary();
  const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const { fnArray } = await page.getOperatorList();
  const shapes = fnArray.filter((operation) => operation === OPS.constructPath).length;
  return shapes > MANY_SHAPES || fnArray.some((operation) => pictures.includes(operation));
}

async function readPages(bytes: Buffer, onProgress: (share: number) => void): Promise<Content> {
  const { getDocument } = await loadLibrary();
  const assets = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
  const loading = getDocument({
    data: new Uint8Array(bytes),
    // Without these character maps, Chinese text comes out empty.
    cMapUrl: `${assets}/cmaps/`,
    standardFontDataUrl: `${assets}/standard_fonts/`,
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    const document = await loading.promise;
    const pages: Line[][] = [];
    const scannedPages: number[] = [];
    for (let number = 1; number <= document.numPages; number++) {
      const page = await document.getPage(number);
      const { items } = await page.getTextContent();
      const lines = linesOf(items.filter((item) => 'str' in item));
      const chars = lines.reduce((sum, line) => sum + line.text.length, 0);
      if (chars < STAMP_CHARS && (await hasPicture(page))) scannedPages.push(number);
      pages.push(lines);
      page.cleanup();
      onProgress(number / document.numPages);
    }
    return { sections: pdfSections(pages), pageCount: document.numPages, scannedPages };
  } finally {
    await loading.destroy();
  }
}

function explain(error: unknown): never {
  const name = error instanceof Error ? error.name : '';
  if (name === 'PasswordException') {
    throw new Unreadable('The PDF is encrypted with a password. Save a copy without one.');
  }
  if (name !== 'InvalidPDFException' && name !== 'UnknownErrorException') throw error;
  throw new Unreadable(
    `The PDF is damaged (${messageOf(error).replace(/\.$/, '')}). Download or export it again.`,
  );
}

export const pdf: Format = {
  matches: (name, bytes) => /\.pdf$/i.test(name) || bytes.toString('latin1', 0, 5) === '%PDF-',
  read: (bytes, onProgress) => readPages(bytes, onProgress).catch(explain),
};
