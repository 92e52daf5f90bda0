import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { MIGRATIONS_DIR } from '@waggle/platform';
import { missingSql } from './scratch.js';

const name = process.argv.slice(2).join('_');
if (!/^[a-z][a-z0-9_]*$/.test(name)) {
  console.error('Name the migration in snake_case, as in "npm run db:new add_schedules".');
  process.exit(1);
}

const sql = await missingSql();
if (sql) {
  // Migrations apply in the order of their names, so this must be last whatever the clock says.
  const now = Number(new Date().toISOString().replace(/\D/g, '').slice(0, 14));
  const earlier = (await readdir(MIGRATIONS_DIR)).map((entry) => Number.parseInt(entry, 10) || 0);
  const folder = join(MIGRATIONS_DIR, `${Math.max(now, Math.max(...earlier) + 1)}_${name}`);
  await mkdir(folder);
  await writeFile(join(folder, 'migration.sql'), sql);
  console.log(`Wrote ${relative('.', folder)}/migration.sql`);
} else {
  console.log('The migrations already match the schema; nothing was written.');
}
