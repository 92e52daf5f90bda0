import { Injectable } from '@nestjs/common';
import { WaggleError, type ToolScope } from '@waggle/contracts';
import {
  Attachments,
  findTable,
  TableQueries,
  type Catalog,
  type OpenTable,
  type QueryOptions,
  type QueryOutcome,
} from '@waggle/knowledge';
import { FolderTables } from './folder-tables.js';

/** The tables that a scope may see. */
export interface Reach {
  /** Of the conversation and the library. */
  uploads: OpenTable[];
  /** Finds those of the workspace folder too. */
  find: Catalog;
  /** What `find` has found so far. */
  found: Set<OpenTable>;
}

/** Runs SQL for a tool or a skill, over the tables that its scope may see. */
@Injectable()
export class ScopeQueries {
  constructor(
    private readonly attachments: Attachments,
    private readonly folderTables: FolderTables,
    private readonly queries: TableQueries,
  ) {}

  /**
   * Throws a `WaggleError` for a fault of the query. Whatever is made from the result is content
   * of the files in `used`, and so is an error's message.
   */
  async run(scope: ToolScope, sql: string, options: QueryOptions = {}): Promise<QueryOutcome> {
    const { find } = await this.reach(scope, options.signal);
    return this.queries.run(sql, find, options);
  }

  async reach(scope: ToolScope, signal = new AbortController().signal): Promise<Reach> {
    const files = await this.attachments.list(scope);
    const uploads = await this.queries.open(files);
    const found = new Set<OpenTable>();
    const find = async (name: string) => {
      const unread = files.find((file) => file.name === name && file.status !== 'ready');
      if (unread) {
        const cause = unread.error ?? 'It is still being read. Try again shortly.';
        throw new WaggleError('CONFLICT', `Cannot read "${name}". ${cause}`);
      }
      const table = findTable(uploads, name) ?? (await this.folderTables.find(scope, name, signal));
      if (table) found.add(table);
      return table;
    };
    return { uploads, find, found };
  }
}
