import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import {
  ChartKind,
  WaggleError,
  type Block,
  type ToolResult,
  type ToolScope,
} from '@waggle/contracts';
import {
  Artifacts,
  describeTable,
  nameAmong,
  TableCache,
  tableLine,
  TableQueries,
  type OpenTable,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import type { Tool } from '../tools/tool.js';
import { counted, someOf } from '../tools/wording.js';
import { FolderTables } from './folder-tables.js';
import { chartBlock, excerptFrom, fileIdsOf, resultText, tableBlock } from './results.js';
import { ScopeQueries, type Reach } from './scope-queries.js';

const input = z.strictObject({
  sql: z.string().min(1),
  show: z
    .enum(['table', ...ChartKind.options, 'csv', 'xlsx'])
    .optional()
    .describe('Also give the user a table, a chart (x is the first column) or a download.'),
  title: z.string().max(200).optional(),
});
type Input = z.output<typeof input>;

const SHOW_TABLES = /^\s*show\s+(?:all\s+)?tables[\s;]*$/i;
const DESCRIBE =
  /^\s*desc(?:ribe)?\s+(?:table\s+)?(?:"((?:[^"]|"")+)"|'([^']+)'|([^\s;]+))[\s;]*$/i;
const MAX_LISTED = 30;

@Injectable()
export class QueryTable implements Tool<typeof input> {
  readonly name = 'query_table';
  readonly description =
    'Run one DuckDB SELECT on CSV, Excel, JSON or FASTA files, for exact figures. A file in the folder is FROM "its/path.csv". Also SHOW TABLES and DESCRIBE name.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly scopes: ScopeQueries,
    private readonly queries: TableQueries,
    private readonly folderTables: FolderTables,
    private readonly artifacts: Artifacts,
    private readonly cache: TableCache,
    private readonly settings: Settings,
  ) {}

  async run(given: Input, scope: ToolScope, signal: AbortSignal): Promise<ToolResult> {
    const reach = await this.scopes.reach(scope, signal);
    try {
      if (SHOW_TABLES.test(given.sql)) return { ok: true, ...(await this.listing(reach, scope)) };
      return (
        (await this.describe(given.sql, reach)) ?? (await this.select(given, reach, scope, signal))
      );
    } catch (error) {
      if (!(error instanceof WaggleError) || error.code === 'UNAVAILABLE') throw error;
      return this.failure(error.message, reach, scope);
    }
  }

  private async describe(sql: string, { find, uploads }: Reach): Promise<ToolResult | undefined> {
    const [, quoted, ...bare] = DESCRIBE.exec(sql) ?? [];
    const name = quoted?.replaceAll('""', '"') ?? bare.find(Boolean);
    if (!name) return undefined;
    const open = await find(name);
    if (!open) throw new WaggleError('NOT_FOUND', `There is no table "${name}".`);
    const text = describeTable(nameAmong(uploads, open), open.table);
    return { ok: true, text: 'Described the table.', excerpts: [excerptFrom([open], text)] };
  }

  private select({ sql, show, title }: Input, reach: Reach, scope: ToolScope, signal: AbortSignal) {
    const maxModelRows = this.settings.WAGGLE_QUERY_MODEL_ROWS;
    const format = show === 'csv' || show === 'xlsx' ? show : undefined;
    return this.cache.withScratch(async (folder): Promise<ToolResult> => {
      const download = format && { format, path: join(folder, 'result') };
      const maxRows = show && !format ? undefined : maxModelRows;
      const outcome = await this.queries.run(sql, reach.find, { download, maxRows, signal });

      const blocks: Block[] = [];
      if (download) {
        const name = `${title?.replace(/\.(?:csv|xlsx)$/i, '').replace(/[/\\]/g, '-') || 'result'}.${format}`;
        const made = { name, content: createReadStream(download.path) };
        blocks.push(
          await this.artifacts.store(scope, { ...made, fileIds: fileIdsOf(outcome.used) }),
        );
      } else if (show) {
        blocks.push(
          show === 'table' ? tableBlock(outcome, title) : chartBlock(outcome, show, title),
        );
      }
      const { text, shownRows } = resultText(sql, outcome, maxModelRows);
      const notes = [
        `The result has ${counted(outcome.rowCount, 'row')}.`,
        shownRows < outcome.rowCount && `Only ${shownRows} are given here: aggregate or filter.`,
        show && 'The person is shown it, below your answer.',
      ];
      const excerpts = [excerptFrom(outcome.used, text)];
      return { ok: true, text: notes.filter(Boolean).join(' '), excerpts, blocks };
    });
  }

  /** An error can quote cells and columns, so it is kept as content of the files that it is about. */
  async failure(message: string, reach: Reach, scope: ToolScope): Promise<ToolResult> {
    const found = [...reach.found];
    if (found.length > 0 && !message.startsWith('There is no table')) {
      const tables = found.map((open) => describeTable(nameAmong(reach.uploads, open), open.table));
      const excerpts = [excerptFrom(found, [message, ...tables].join('\n\n'))];
      return { ok: false, text: 'The query failed. Mend it and try again.', excerpts };
    }
    const { text, excerpts } = await this.listing(reach, scope);
    return { ok: false, text: `${message} ${text}`, excerpts };
  }

  private async listing({ uploads }: Reach, scope: ToolScope) {
    const paths = (await this.folderTables.paths(scope)).map((path) => JSON.stringify(path));
    const line = (open: OpenTable) => tableLine(nameAmong(uploads, open), open.table);
    const others = new Set(
      uploads.slice(MAX_LISTED).map(({ fileName }) => JSON.stringify(fileName)),
    );
    const notes = [
      `Uploads hold ${counted(uploads.length, 'table')}.`,
      others.size > 0 && `Not listed are those of ${someOf([...others])}.`,
      paths.length > 0 && `In the folder: ${someOf(paths)}.`,
    ];
    const excerpts = uploads.slice(0, MAX_LISTED).map((open) => excerptFrom([open], line(open)));
    return { text: notes.filter(Boolean).join(' '), excerpts };
  }
}
