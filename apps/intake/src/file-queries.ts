import { Controller } from '@nestjs/common';
import { WaggleError, type ReplyOf, type RequestOf } from '@waggle/contracts';
import { findTable, nameAmong, tableLine, TableQueries } from '@waggle/knowledge';
import { Answers, Blobs, Bus, newId } from '@waggle/platform';

const MAX_LISTED = 10;

/** Answers queries on one file's tables. The gateway has checked who asks. */
@Controller()
export class FileQueries {
  constructor(
    private readonly queries: TableQueries,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Answers('intake.query')
  async query({ file, sql }: RequestOf<'intake.query'>): Promise<ReplyOf<'intake.query'>> {
    const tables = await this.queries.open([file]);
    if (tables.length === 0) throw new WaggleError('BAD_USER_INPUT', 'The file has no tables.');
    const { used, ...result } = await this.queries
      .run(sql, (name) => Promise.resolve(findTable(tables, name)))
      .catch((error: unknown) => {
        if (!(error instanceof WaggleError)) throw error;
        const lines = tables
          .slice(0, MAX_LISTED)
          .map((each) => tableLine(nameAmong(tables, each), each.table));
        throw new WaggleError(error.code, [error.message, ...lines].join('\n'));
      });

    const text = JSON.stringify(result);
    if (Buffer.byteLength(text) < this.bus.maxBytes / 2) return result;
    const blob = `results/${newId()}`;
    await this.blobs.put(blob, text);
    return { blob };
  }
}
