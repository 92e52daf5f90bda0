import { GraphQLScalarType } from 'graphql';

export { GraphQLISODateTime as DateTimeScalar } from '@nestjs/graphql';

/** A scalar passes values through unchanged unless it is told otherwise. */
export const JsonScalar = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });
