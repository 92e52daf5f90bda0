import type { DynamicModule, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaBuilderModule, GraphQLSchemaFactory } from '@nestjs/graphql';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { GatewayModule } from '../gateway.module.js';
import { withStrictRows } from './strict-rows.js';

const HEADER = '# Generated from the code by "npm run schema".\n\n';

/** The providers and controllers of a module and of all that it imports, without creating any. */
export function classesOf(module: Type | DynamicModule): Type[] {
  const listed = (key: 'imports' | 'providers' | 'controllers') =>
    (('module' in module ? module[key] : Reflect.getMetadata(key, module)) ?? []) as Type[];
  const all = [
    ...listed('providers'),
    ...listed('controllers'),
    ...listed('imports').flatMap(classesOf),
  ];
  return [...new Set(all)].filter((provider) => typeof provider === 'function');
}

/** The text of schema.graphql. It needs no servers. */
export async function schemaFile(): Promise<string> {
  const app = await NestFactory.createApplicationContext(GraphQLSchemaBuilderModule, {
    logger: ['error'],
  });
  const schema = await app.get(GraphQLSchemaFactory).create(classesOf(GatewayModule));
  await app.close();
  return `${HEADER}${printSchema(lexicographicSortSchema(withStrictRows(schema)))}\n`;
}
