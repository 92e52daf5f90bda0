import { readdirSync, readFileSync } from 'node:fs';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';
import { packagePath } from '@waggle/platform';
import pg from 'pg';

declare const WebAssembly: {
  instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

const { CHAR, TEXT } = pg.types.builtins;

/** Prisma's schema engine as WebAssembly, which unlike the native one needs no download. */
async function loadEngine(): Promise<void> {
  const entry = import.meta.resolve('@prisma/schema-engine-wasm');
  const bytes = readFileSync(new URL('schema_engine_bg.wasm', entry));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': engine });
  (engine as unknown as { __wbg_set_wasm(exports: object): void }).__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** The engine reads catalog columns of type "char", which Prisma's adapter refuses. */
async function catalogAdapter(pool: pg.Pool): Promise<PrismaPg> {
  const charColumns = new WeakMap<object, boolean[]>();
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]) {
      const result = await query(config, values);
      const isChar = result.fields.map((field) => field.dataTypeID === CHAR);
      charColumns.set(result.rows, isChar);
      result.fields.filter((_, at) => isChar[at]).forEach((field) => (field.dataTypeID = TEXT));
      return result;
    },
  });

  const factory = new PrismaPg(pool);
  const adapter = await factory.connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    const isChar = charColumns.get(result.rows) ?? [];
    const columnTypes = result.columnTypes.map((type, at) =>
      isChar[at] ? ColumnTypeEnum.Character : type,
    );
    return { ...result, columnTypes };
  };
  factory.connect = () => Promise.resolve(adapter);
  return factory;
}

/** The SQL that takes this database to `prisma/schema`, or nothing if it is there already. */
export async function diffAgainstSchema(url: string): Promise<string | undefined> {
  const files = readdirSync(packagePath('prisma', 'schema')).map((path) => ({
    path,
    content: readFileSync(packagePath('prisma', 'schema', path), 'utf8'),
  }));
  await loadEngine();
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  try {
    const schemaEngine = await engine.SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => undefined,
      bindMigrationAwareSqlAdapterFactory(await catalogAdapter(pool)),
    );
    const { exitCode, stdout } = await schemaEngine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? undefined : (stdout ?? undefined);
  } finally {
    await pool.end();
  }
}
