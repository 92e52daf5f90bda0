// npm start. Waggle runs in this same process, so that npm's signals reach it.
import { build } from './build/steps.js';

await build();
process.argv.splice(2, 0, 'start');
await import('../bin/waggle.js');
