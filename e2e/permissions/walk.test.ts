import { readFileSync } from 'node:fs';
import { RequestMethod } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner } from '@nestjs/core';
import { buildSchema } from 'graphql';
import { GatewayModule } from '../../apps/gateway/src/gateway.module.js';
import { classesOf } from '../../apps/gateway/src/graphql/schema-file.js';
import { documentFor } from './documents.js';
import { RULES } from './rules/index.js';
import { buildWorld, SECRETS } from './world.js';

const MEMBERS = ['owner', 'member', 'admin'];
const INSIDE = [...MEMBERS, 'viewer', 'reader'];
const SIGNED_IN = [...INSIDE, 'outsider', 'operator'];

/** Whom each `who` of a rule admits. Everyone else must be refused. */
const ADMITTED = {
  anyone: [...SIGNED_IN, 'anonymous'],
  signedIn: SIGNED_IN,
  viewer: INSIDE,
  member: MEMBERS,
  admin: ['admin'],
  operator: ['operator'],
  owner: ['owner'],
  reader: ['owner', 'reader'],
};

const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));
const operations = ['query', 'mutation', 'subscription'].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map((field) => ({
    name: field.name,
    kind,
    field,
  })),
);
const routes = classesOf(GatewayModule)
  .flatMap(({ prototype }) =>
    new MetadataScanner().getAllMethodNames(prototype).map((name) => prototype[name]),
  )
  .filter((handler) => Reflect.hasMetadata(METHOD_METADATA, handler))
  .map((handler) => {
    const method = RequestMethod[Reflect.getMetadata(METHOD_METADATA, handler)];
    const path = `/${Reflect.getMetadata(PATH_METADATA, handler)}`;
    return { name: `${method} ${path}`, method, path };
  });
const all = [...operations, ...routes];

let world;
const seen = new Set();

beforeAll(async () => {
  world = await buildWorld({
    WAGGLE_MAX_QUERY_TOKENS: '100000',
    WAGGLE_MAX_QUERY_COST: '1000000000',
    WAGGLE_MAX_QUERY_REPEATS: '10000',
  });
}, 180_000);
afterAll(() => world?.stop());

async function tryOperation({ client }, { kind, field }, given) {
  const named = field.args.filter(({ name }) => name in given);
  const variables = Object.fromEntries(named.map(({ name }) => [name, given[name]]));
  const document = documentFor(schema, world, kind, field, variables);
  try {
    if (kind !== 'subscription') return { body: await client.query(document, variables) };
    for await (const body of client.subscribe(document, variables)) return { body };
    return {};
  } catch ({ code, message }) {
    return { code, body: message };
  }
}

async function tryRoute({ client }, { method, path }, { body, ...parameters }) {
  const url = client.url + path.replace(/:(\w+)/g, (_, name) => parameters[name]);
  const headers = client.token ? { authorization: `Bearer ${client.token}` } : {};
  const response = await fetch(url, { method, headers, body });
  const text = await response.text();
  return { code: response.ok ? undefined : JSON.parse(text).error.code, body: text };
}

async function attempt(target, name, given) {
  const person = world.people[name];
  const outcome = await (target.field ? tryOperation : tryRoute)(person, target, given);
  const shown = Object.keys(SECRETS).filter((word) => JSON.stringify(outcome).includes(word));
  shown.forEach((word) => seen.add(word));
  expect({ name, leaked: shown.filter((word) => !SECRETS[word].includes(name)) }).toEqual({
    name,
    leaked: [],
  });
  return { name, ...outcome };
}

/** Another workspace's things do not exist. Its own people may be told that they lack the right. */
function refusalFor(name, who) {
  if (name === 'anonymous') return /^UNAUTHENTICATED$/;
  if (who === 'operator') return /^FORBIDDEN$/;
  return INSIDE.includes(name) ? /^(FORBIDDEN|NOT_FOUND)$/ : /^NOT_FOUND$/;
}

test('every operation and route has a rule, and every rule an operation', () => {
  expect(Object.keys(RULES).sort()).toEqual(all.map(({ name }) => name).sort());
});

test.each(all.filter(({ name }) => RULES[name]))('$name', async (target) => {
  for (const { who, given, fails, after } of [RULES[target.name]].flat()) {
    const admitted = ADMITTED[who];
    const make = async (name) => ({
      ...(target.field && { workspaceId: world.workspaceId }),
      ...(await given?.(world, world.people[name])),
    });

    // The refused try the very arguments that then work, so a NOT_FOUND cannot be a wrong id.
    const first = await make(admitted[0]);
    for (const name of ADMITTED.anyone.filter((each) => !admitted.includes(each))) {
      const code = expect.stringMatching(refusalFor(name, who));
      expect(await attempt(target, name, first)).toMatchObject({ name, code });
    }
    for (const name of admitted) {
      const outcome = await attempt(target, name, name === admitted[0] ? first : await make(name));
      if (outcome.code !== fails) expect(outcome).toEqual({ name, code: fails });
      await after?.(world, world.people[name]);
    }
  }
});

test('the walk came upon every secret, where it was allowed to', () => {
  expect([...seen].sort()).toEqual(Object.keys(SECRETS).sort());
});
