import { json } from 'node:stream/consumers';
import { Args, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { notFound, WaggleError } from '@waggle/contracts';
import {
  noteText,
  openNotes,
  readingOf,
  sampleOf,
  shortName,
  TableStore,
  type StoredTable,
  type Upload,
} from '@waggle/knowledge';
import { Blobs, Bus, Settings } from '@waggle/platform';
import { FileChanges } from '../files/file-changes.js';
import { File } from '../files/file.types.js';
import { VisibleFiles } from '../files/visible-files.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { QueryResult, SettleColumnInput, Table } from './table.types.js';

function present(fileName: string, table: StoredTable): Table {
  const columns = table.columns.map((column) => {
    const { type, empties, min, max } = readingOf(column);
    const choices = column.readings.flatMap(({ choice, example = '' }) =>
      choice ? { reading: choice, example } : [],
    );
    return { ...column, type, emptyCount: empties, min, max, choices };
  });
  const notes = openNotes(table).map((note) => ({ ...note, text: noteText(note) }));
  return { ...table, name: shortName(fileName, table), columns, notes, sample: sampleOf(table) };
}

@Resolver(() => File)
export class TablesResolver {
  constructor(
    private readonly files: VisibleFiles,
    private readonly changes: FileChanges,
    private readonly store: TableStore,
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly settings: Settings,
  ) {}

  @ResolveField(() => [Table], { description: 'Empty until the file is ready.' })
  async tables(@Parent() { id, name, status }: Upload): Promise<Table[]> {
    if (status !== 'ready') return [];
    return (await this.store.of([id])).map((table) => present(name, table));
  }

  @Allow('signedIn')
  @Query(() => QueryResult, { description: "One read-only SELECT over a file's tables." })
  async queryFile(
    @CurrentCaller() caller: Caller,
    @Args('fileId', { type: () => ID }) fileId: string,
    @Args('sql') sql: string,
  ): Promise<QueryResult> {
    const { id, name, status, error } = await this.files.get(caller, fileId);
    if (status !== 'ready') {
      throw new WaggleError(
        'CONFLICT',
        error ?? 'The file is still being read. Try again shortly.',
      );
    }
    const { WAGGLE_QUERY_TIMEOUT_MS, WAGGLE_SERVER_TIMEOUT_MS } = this.settings;
    const patience = 2 * WAGGLE_QUERY_TIMEOUT_MS + WAGGLE_SERVER_TIMEOUT_MS;
    const reply = await this.bus.call('intake.query', { file: { id, name }, sql }, patience);
    if (!('blob' in reply)) return reply;
    const result = (await json(await this.blobs.get(reply.blob))) as QueryResult;
    await this.blobs.delete(reply.blob);
    return result;
  }

  @Allow('signedIn')
  @Mutation(() => File, {
    description:
      'Says how an ambiguous column is read from now on. For those who may change the file.',
  })
  async settleColumn(
    @CurrentCaller() caller: Caller,
    @Args('input') { fileId, table: name, column, reading }: SettleColumnInput,
  ): Promise<Upload> {
    const tables = await this.store.of([(await this.files.get(caller, fileId)).id]);
    return this.changes.change(caller, [fileId], async ({ sql, audit }, { file }) => {
      const table = tables.find((each) => shortName(file.name, each) === name);
      if (!table) throw notFound('table');
      await this.store.settle(sql, table, column, reading);
      if (file.libraryName) audit('library.settled', file.libraryName, [file]);
      return file;
    });
  }
}
