// A parser process: parses and indexes one file at a time.
import { readFileSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { messageOf } from '@waggle/contracts';
import { keepWatch } from '@waggle/platform/children';
import { Unreadable } from '../formats/format.js';
import { readContent } from '../formats/index.js';
import { passagesOf, type Passage } from '../passages/passages.js';
import { outlineOf } from '../profiles/outline.js';
import { indexSegment } from '../search/postings.js';
import { storeGrids } from '../tables/reading/store-grids.js';
import { LARGE_FILE_BYTES, type Order, type ParseOrder, type Report } from './messages.js';

const SEGMENT_PASSAGES = 2000;
/** A slow format's share of the progress. The rest is indexing. */
const READING_SHARE = 0.8;

const report = (message: Report) => process.send?.(message);

/** Left to itself, V8 would hold a file's bytes and their copies all the while DuckDB works. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

function* inSegments(passages: Iterable<Passage>): Generator<Passage[]> {
  let segment: Passage[] = [];
  for (const passage of passages) {
    if (segment.push(passage) < SEGMENT_PASSAGES) continue;
    yield segment;
    segment = [];
  }
  if (segment.length > 0) yield segment;
}

/** Empties `chunks`, so that the bytes can be freed once they have been read. */
async function* parse(order: ParseOrder, chunks: Uint8Array[]): AsyncGenerator<Report, Report> {
  let read = 0;
  const onProgress = (share: number) => {
    read = share * READING_SHARE;
    report({ kind: 'progress', progress: read });
  };
  const { name, path, maxUnpackedBytes, tables: wanted } = order;
  const size = path ? statSync(path).size : chunks.reduce((sum, { length }) => sum + length, 0);
  const load = () => (path ? readFileSync(path) : Buffer.concat(chunks.splice(0)));
  const open = () => readContent(name, load(), onProgress, maxUnpackedBytes);
  const content = await open();
  const { grids = [], about } = (wanted && content.tables?.()) ?? {};
  if (grids[0]?.delimited && size > LARGE_FILE_BYTES) collectGarbage();
  const tables = wanted && grids.length > 0 ? await storeGrids(grids, wanted, onProgress) : [];
  const isTableAlone = wanted && tables.length > 0 && size > wanted.textBytes;
  const sections = isTableAlone ? [] : content.sections;
  const { pageCount, scannedPages = [] } = content;
  const summary = { pageCount, scannedPages, charCount: 0, passageCount: 0, termCount: 0 };
  const totalChars = sections.reduce((sum, { text }) => sum + text.length, 0);

  for (const passages of inSegments(passagesOf(sections))) {
    const segment = indexSegment(passages);
    summary.charCount += passages.reduce((sum, { text }) => sum + text.length, 0);
    summary.passageCount += passages.length;
    summary.termCount += segment.termCount;
    const progress = read + ((1 - read) * summary.charCount) / totalChars;
    yield { kind: 'segment', segment, progress };
  }
  const outline = tables.length > 0 ? about : outlineOf(sections);
  return { kind: 'done', summary: { ...summary, tables, about: outline } };
}

const received: Uint8Array[] = [];
let parsing: AsyncGenerator<Report, Report> | undefined;

process.on('message', (order: Order) => {
  if (order.kind === 'bytes') {
    received.push(order.chunk);
    return;
  }
  if (order.kind === 'prepare') {
    void import('@duckdb/node-api');
    return;
  }
  if (order.kind === 'parse') parsing = parse(order, received);
  parsing?.next().then(
    ({ value }) => report(value),
    (error) =>
      report({
        kind: error instanceof Unreadable ? 'unreadable' : 'crashed',
        reason: messageOf(error),
      }),
  );
});

keepWatch();
