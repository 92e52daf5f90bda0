import { writeFileSync } from 'node:fs';
import { packagePath } from '@waggle/platform/settings';
import { envExample } from './env-example.js';

writeFileSync(packagePath('.env.example'), envExample());
