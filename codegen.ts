import { disableFragmentWarnings } from '@apollo/client';
import type { CodegenConfig } from '@graphql-codegen/cli';

// Two clients may give a fragment the same name. Within one client that is still an error.
disableFragmentWarnings();

/** Types for the API's clients, from schema.graphql and each client's own operations. */
const config: CodegenConfig = {
  schema: 'schema.graphql',
  config: {
    enumsAsTypes: true,
    useTypeImports: true,
    scalars: { ID: 'string', DateTime: 'string', JSON: 'unknown' },
  },
  // Being silent, it would not say why it failed.
  hooks: { onError: (error: string) => console.error(error) },
  generates: {
    'apps/cli/src/generated/': {
      documents: 'apps/cli/src/**/*.graphql',
      preset: 'client',
      presetConfig: { fragmentMasking: false },
      // Operations as strings spare the command the loading of a GraphQL parser.
      config: { documentMode: 'string', importExtension: '.js' },
    },
    'apps/web/src/generated/': {
      documents: 'apps/web/src/**/*.graphql',
      preset: 'client',
      presetConfig: { fragmentMasking: false },
    },
  },
};

export default config;
