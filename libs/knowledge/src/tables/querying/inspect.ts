import type { DuckDBConnection } from '@duckdb/node-api';
import type { Inspection } from './messages.js';

/** Those that make rows from their arguments alone. The others read files or the catalog. */
const TABLE_FUNCTIONS = new Set(['range', 'generate_series', 'unnest', 'json_each', 'json_tree']);
const SYSTEM_FUNCTION =
  /^(?:current_setting|getenv|getvariable|write_log|json_\w+_(?:sql|plan)|pg_.*)$/;
const ONLY_SELECT =
  'Only one SELECT is allowed. A PIVOT must list its values, as in ON year IN (2023, 2024).';

interface Node {
  type?: unknown;
  table_name?: string;
  schema_name?: string;
  function_name?: string;
  function?: Node;
  query?: unknown;
  cte_map?: { map: { key: string }[] };
}

interface Parse {
  error_type?: string;
  error_message?: string;
  statements?: unknown[];
}

function* nodesOf(value: unknown): Generator<Node> {
  const waiting = [value];
  while (waiting.length > 0) {
    const next = waiting.pop();
    if (typeof next !== 'object' || next === null) continue;
    yield next;
    for (const inner of Object.values(next)) waiting.push(inner);
  }
}

function refusalOf(node: Node): string | undefined {
  const called = (node.function ?? node).function_name?.toLowerCase() ?? '';
  const isForbidden =
    node.type === 'TABLE_FUNCTION' ? !TABLE_FUNCTIONS.has(called) : SYSTEM_FUNCTION.test(called);
  if (isForbidden) return `${called}() is not allowed: a query reads only tables, by their names.`;
  if (node.type === 'BASE_TABLE' && node.schema_name) {
    return `There is no table ${node.schema_name}.${node.table_name}. Put a name with a dot in double quotes.`;
  }
  if (node.type === 'SHOW_REF' && !node.query) return ONLY_SELECT;
  return /^(?:INSERT|UPDATE|DELETE|MERGE|COPY)_.*NODE$/.test(String(node.type))
    ? ONLY_SELECT
    : undefined;
}

/** Parses a query without running it, and throws unless it is one SELECT that reads only tables. */
export async function inspect(database: DuckDBConnection, sql: string): Promise<Inspection> {
  const result = await database.runAndReadAll('SELECT json_serialize_sql($1::VARCHAR)', [sql]);
  const parse = JSON.parse(String(result.getRows()[0]?.[0])) as Parse;
  if (parse.error_type === 'parser') throw new Error(`Syntax error: ${parse.error_message}`);
  if (parse.statements?.length !== 1) throw new Error(ONLY_SELECT);

  const [tables, own] = [new Set<string>(), new Set<string>()];
  for (const node of nodesOf(parse.statements)) {
    const refusal = refusalOf(node);
    if (refusal) throw new Error(refusal);
    if (node.type === 'BASE_TABLE') tables.add(node.table_name ?? '');
    for (const { key } of node.cte_map?.map ?? []) own.add(key.toLowerCase());
  }
  return { tables: [...tables], own: [...own] };
}
