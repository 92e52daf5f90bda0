import { join } from 'node:path';
import { bundle } from '../bundle.js';
import { root } from './command.js';

await bundle(join(root, 'dist', 'server'));
