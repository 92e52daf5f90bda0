// Writes schema.graphql from the gateway's code.
import { writeFileSync } from 'node:fs';
import { packagePath } from '@waggle/platform';
import { schemaFile } from '../apps/gateway/src/graphql/schema-file.js';

writeFileSync(packagePath('schema.graphql'), await schemaFile());
