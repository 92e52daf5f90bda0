// npm run chaos: builds Waggle and fetches its servers as for the tests, then runs main.ts.
import { join } from 'node:path';
import setUp from '../../scripts/jest/global-setup.js';
import tearDown from '../../scripts/jest/global-teardown.js';

await setUp();
process.argv.splice(2, 0, join(import.meta.dirname, 'main.ts'));
try {
  await import('../../scripts/run.js');
} finally {
  await tearDown();
}
