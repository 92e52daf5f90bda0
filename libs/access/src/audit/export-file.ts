import { Readable } from 'node:stream';
import { WaggleError } from '@waggle/contracts';
import { stringify } from 'csv-stringify/sync';
import split from 'split2';
import { z } from 'zod';
import { ChainCheck, parseHead, type Verdict } from './chain-check.js';
import type { AuditEntry } from './entry.js';
import type { AuditExcerpt } from './reading.js';

const FORMAT = 'waggle-audit';
const MAX_LINE_CHARS = 16 * 2 ** 20;

const Header = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  whole: z.boolean(),
  head: z.object({ chain: z.string(), seq: z.int(), hash: z.string() }),
});

const Line = z.strictObject({
  chain: z.string(),
  seq: z.int(),
  at: z.iso.datetime({ precision: 3 }).transform((at) => new Date(at)),
  actorId: z.string().nullable(),
  actor: z.string().nullable(),
  action: z.string(),
  subject: z.string(),
  conversationId: z.string().nullable(),
  details: z.string(),
  hash: z.string(),
}) satisfies z.ZodType<AuditEntry>;

async function* jsonLines(excerpt: AuditExcerpt): AsyncGenerator<string> {
  const { head, whole } = excerpt;
  const header: z.infer<typeof Header> = { format: FORMAT, version: 1, whole, head };
  yield `${JSON.stringify(header)}\n`;
  for await (const batch of excerpt.oldestFirst()) {
    yield batch.map((entry) => `${JSON.stringify(entry)}\n`).join('');
  }
}

/** In much of the world a spreadsheet splits at semicolons, also within our quotes. */
function withoutInnerFormulas(text: string): string {
  return text.replace(/[;\t\r\n](?=[ "]*[=+\-@])/g, "$&'");
}

async function* csv(excerpt: AuditExcerpt): AsyncGenerator<string> {
  const options = {
    columns: Object.keys(Line.shape),
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
    cast: { date: (at: Date) => at.toISOString(), string: withoutInnerFormulas },
  };
  yield stringify([], { ...options, bom: true, header: true });
  for await (const batch of excerpt.oldestFirst()) yield stringify(batch, options);
}

export const EXPORT_FORMATS = { jsonl: jsonLines, csv };

function parsed<Shape>(shape: z.ZodType<Shape>, line: string): Shape | undefined {
  try {
    return shape.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function notAnExport(): WaggleError {
  return new WaggleError(
    'BAD_USER_INPUT',
    'This is not an audit export in JSON Lines and UTF-8, or its first line is damaged. ' +
      'Make one with "waggle audit export"; CSV cannot be verified.',
  );
}

function checkFor(firstLine: string, heads: string[]): ChainCheck {
  const header = parsed(Header, firstLine);
  if (!header) throw notAnExport();
  if (header.whole) return new ChainCheck(header.head, heads.map(parseHead));
  throw new WaggleError(
    'BAD_USER_INPUT',
    "This export leaves entries out. Only an admin's export without filters can be verified.",
  );
}

/** Needs no server. */
export async function verifyExport(
  bytes: AsyncIterable<Buffer>,
  heads: string[],
): Promise<Verdict> {
  const lines = Readable.from(bytes).compose<Readable>(split({ maxLength: MAX_LINE_CHARS }));
  let check: ChainCheck | undefined;
  for await (const padded of lines as AsyncIterable<string>) {
    const line = padded.trim();
    if (!line) continue;
    if (!check) check = checkFor(line, heads);
    else if (!check.add(parsed(Line, line))) break;
  }
  if (!check) throw notAnExport();
  return check.verdict();
}
