import { readFileSync } from 'node:fs';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner } from '@nestjs/core';
import { RESOLVER_TYPE_METADATA } from '@nestjs/graphql';
import { packagePath } from '@waggle/platform';
import { buildSchema } from 'graphql';
import { GatewayModule } from './gateway.module.js';
import { classesOf, schemaFile } from './graphql/schema-file.js';
import { AUDIENCE } from './guard/decorators.js';

const ROOTS = ['Query', 'Mutation', 'Subscription'];
const committed = readFileSync(packagePath('schema.graphql'), 'utf8');

const methods = classesOf(GatewayModule).flatMap(({ prototype }) =>
  new MetadataScanner().getAllMethodNames(prototype).map((name) => prototype[name]),
);
const routes = methods.filter((method) => Reflect.hasMetadata(METHOD_METADATA, method));
const operations = methods.filter((method) =>
  ROOTS.includes(Reflect.getMetadata(RESOLVER_TYPE_METADATA, method)),
);
const declaring = (audience) =>
  [...routes, ...operations]
    .filter((method) => Reflect.getMetadata(AUDIENCE, method) === audience)
    .map(({ name }) => name)
    .sort();

test('schema.graphql is what "npm run schema" writes', async () => {
  expect(committed).toBe(await schemaFile());
});

test('every operation and route declares who may call it', () => {
  const schema = buildSchema(committed);
  const rootFields = ROOTS.flatMap((root) => Object.keys(schema.getType(root).getFields()));
  expect(operations).toHaveLength(rootFields.length);
  expect(declaring(undefined)).toEqual([]);
});

test('only these need no sign-in', () => {
  expect(declaring('anyone')).toEqual([
    'acceptInvitation',
    'alive',
    'completeSetup',
    'instance',
    'invitationOffer',
    'passwordResetUsername',
    'ready',
    'register',
    'resetPassword',
    'signIn',
    'signOut',
  ]);
});
