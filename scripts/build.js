// node scripts/build.js [STEP]... works in a fresh clone, so it imports no package.
import { build } from './build/steps.js';

const steps = process.argv.slice(2);
await build(steps.length > 0 ? steps : undefined);
