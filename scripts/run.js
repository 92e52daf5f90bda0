// Runs one TypeScript program of this repository: node scripts/run.js FILE [ARGUMENT]...
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from './bundle.js';

const [file = ''] = process.argv.splice(2, 1);
const folder = join(import.meta.dirname, '..', '.tmp', `run-${process.pid}`);
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
process.setSourceMapsEnabled(true);

await bundle(folder, [{ in: resolve(file), out: 'program' }]);
await import(pathToFileURL(join(folder, 'program.js')).href);
