// A query process: runs one query at a time, each in a new database that holds only its tables.
import type { DuckDBConnection, DuckDBResult } from '@duckdb/node-api';
import { messageOf, type Cell } from '@waggle/contracts';
import { keepWatch } from '@waggle/platform/children';
import { cellOf, openDatabase } from '../duckdb.js';
import { identifier, literal } from '../names.js';
import { writeDownload } from './downloads.js';
import { inspect } from './inspect.js';
import type { Order, Report, Rows, View } from './messages.js';

/** DuckDB's share of the process's memory. */
const memoryMb = Number(process.argv[2]) * 0.6;

async function confine(database: DuckDBConnection, views: View[]): Promise<void> {
  const definitions = views.map(({ name, path, columns }) => {
    const list = columns.map(({ key, name }) => `${key} AS ${identifier(name)}`);
    return `CREATE VIEW ${identifier(name)} AS SELECT ${list.join(', ')} FROM read_parquet(${literal(path)});`;
  });
  await database.run(`
    SET TimeZone = 'UTC';
    SET allowed_paths = [${views.map(({ path }) => literal(path)).join(', ')}]::VARCHAR[];
    SET enable_external_access = false;
    SET lock_configuration = true;
    ${definitions.join('\n')}`);
}

async function collect(result: DuckDBResult, order: Order & { kind: 'run' }): Promise<Rows> {
  const { download, limits } = order;
  const types = result.columnTypes().map(String);
  const found: Rows = { columns: result.deduplicatedColumnNames(), types, rows: [], rowCount: 0 };
  let bytes = 0;
  const hasRoom = () => found.rows.length < limits.maxRows && bytes <= limits.maxBytes;

  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const chunk of result) {
      found.rowCount += chunk.rowCount;
      if (download && found.rowCount > limits.maxDownloadRows) {
        throw new Error(`A download holds ${limits.maxDownloadRows} rows (WAGGLE_DOWNLOAD_ROWS).`);
      }
      const rows = download || hasRoom() ? chunk.getRows().map((row) => row.map(cellOf)) : [];
      for (const row of rows) {
        if (!hasRoom()) break;
        bytes += Buffer.byteLength(JSON.stringify(row));
        if (bytes <= limits.maxBytes) found.rows.push(row);
      }
      yield rows;
    }
  }
  if (download) await writeDownload(download, found, batches());
  else for (const rest = batches(); !(await rest.next()).done;);
  return found;
}

/** The next query's database, opened ahead of it. Inspecting changes nothing there. */
let next = openDatabase(memoryMb);

async function work(order: Order): Promise<unknown> {
  const database = await next;
  const { connection } = database;
  if (order.kind === 'inspect') return inspect(connection, order.sql);
  try {
    await confine(connection, order.views);
    return await collect(await connection.stream(order.sql), order);
  } finally {
    database.close();
    next = openDatabase(memoryMb);
  }
}

const report = (message: Report<unknown>) => process.send?.(message);

process.on('message', (order: Order) => {
  work(order).then(
    (result) => report({ result, rssMb: process.memoryUsage.rss() / 2 ** 20 }),
    (error) => report({ fault: messageOf(error) }),
  );
});

keepWatch();
