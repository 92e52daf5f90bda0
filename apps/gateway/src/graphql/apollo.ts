import type { GraphQLRequestListener } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { Response } from 'express';
import type { Failures } from '../guard/failures.js';
import type { Refusals } from '../guard/refusals.js';
import type { GraphqlContext } from '../guard/visit.js';
import type { Documents } from './documents.js';
import { withStrictRows } from './strict-rows.js';

const SHA256_HEX_LENGTH = 64;

/** Apollo answers the queries and mutations over HTTP that `Requests` has admitted. */
export function apolloOptions(
  documents: Documents,
  failures: Failures,
  refusals: Refusals,
): ApolloDriverConfig {
  const auditing: GraphQLRequestListener<GraphqlContext> = {
    didEncounterErrors: ({ contextValue, errors }) => refusals.record(contextValue.visit, errors),
  };
  return {
    autoSchemaFile: true,
    buildSchemaOptions: { skipCheck: true },
    transformSchema: withStrictRows,
    context: ({ res }: { res: Response }) => res.locals.context as GraphqlContext,
    // Apollo's keys end in the digest of the document.
    documentStore: {
      get: (key) => Promise.resolve(documents.cached(key.slice(-SHA256_HEX_LENGTH))),
      set: () => Promise.resolve(),
      delete: () => Promise.resolve(),
    },
    formatError: (_, error) => failures.format(error),
    autoTransformHttpErrors: false,
    preserveHttpStatusForExecutionErrors: false,
    includeStacktraceInErrorResponses: false,
    introspection: true,
    persistedQueries: false,
    graphiql: false,
    stopOnTerminationSignals: false,
    plugins: [
      { requestDidStart: () => Promise.resolve(auditing) },
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  };
}
