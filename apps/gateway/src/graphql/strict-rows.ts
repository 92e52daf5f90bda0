import { assertObjectType, GraphQLList, GraphQLNonNull, type GraphQLSchema } from 'graphql';
import { JsonScalar } from './scalars.js';

/** A cell can be null and a row cannot. Nest has one `nullable` for all depths of a list. */
export function withStrictRows(schema: GraphQLSchema): GraphQLSchema {
  const { rows } = assertObjectType(schema.getType('QueryResult')).getFields();
  const row = new GraphQLNonNull(new GraphQLList(JsonScalar));
  if (rows) rows.type = new GraphQLNonNull(new GraphQLList(row));
  return schema;
}
