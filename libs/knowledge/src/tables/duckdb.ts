import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api';
import type { Cell } from '@waggle/contracts';

const OFFLINE = { autoinstall_known_extensions: 'false', autoload_known_extensions: 'false' };
/** Each thread holds buffers of its own, and a service shares its machine. */
const THREADS = '2';

export interface EmptyDatabase {
  connection: DuckDBConnection;
  close(): void;
}

/** Only ever called in a capped child process. */
export async function openDatabase(memoryMb: number): Promise<EmptyDatabase> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', {
    ...OFFLINE,
    threads: THREADS,
    memory_limit: `${Math.floor(memoryMb)}MiB`,
    temp_directory: '',
  });
  const connection = await instance.connect();
  const close = () => {
    connection.closeSync();
    instance.closeSync();
  };
  return { connection, close };
}

/** A JSON number where that is exact, and otherwise the value's text. */
export function cellOf(value: DuckDBValue): Cell {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  const text = String(value);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : text;
  if (!('scale' in value)) return text;
  const digits = text.replace(/\.(\d*?)0*$/, '$1').replace(/^-?0*/, '');
  return digits.length <= 15 ? Number(text) : text;
}
