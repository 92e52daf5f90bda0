import { WEB_PAGE, type EngineAccess } from '@waggle/contracts';
import { checkedAddress, checkedKey, pasted, refuse } from '@waggle/models';
import type { Secrets, Settings } from '@waggle/platform';
import type { Connection, Engine } from './engines/engine.js';
import { engineOf, ENGINES } from './engines/index.js';

/** Options go into a URL's path. */
const WORD = /^\w[\w.-]{0,99}$/;

export interface EngineInput {
  kind: string;
  baseUrl?: string | null;
  options?: { name: string; value: string }[] | null;
}

function optionsOf(
  { options = [] }: Engine,
  given: (name: string) => string | undefined,
  place = (name: string) => `The option ${name}`,
): Connection['options'] {
  const entries = options.map(({ name, usual, choices }) => {
    const value = pasted(given(name) ?? '') || usual;
    if (choices ? choices.includes(value) : WORD.test(value)) return [name, value] as const;
    const wanted = choices ? `one of ${choices.join(', ')}` : 'letters, digits, _, - or .';
    return refuse(`${place(name)} must be ${wanted}.`);
  });
  return Object.fromEntries(entries);
}

/** People paste the address of the search itself. */
function withoutEndpoint(baseUrl: string): string {
  return baseUrl.replace(/(?<=[^/])(?:\/search|\/v3\/openapi\/.*)?\/*$/, '');
}

function fromSettings(engine: Engine, settings: Settings): Connection[] {
  const { kind, settings: names } = engine;
  const read = (name?: keyof Settings) => {
    const value = name && settings[name];
    return typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined;
  };
  const key = read(names?.key);
  const baseUrl = read(names?.baseUrl) ?? engine.baseUrl;
  if (!names || !(engine.needsKey ? key : baseUrl)) return [];
  if (!baseUrl) refuse(`${names.baseUrl} must be set, since ${names.key} is.`);
  const settingOf = (option: string) => names.options?.[option];
  const options = optionsOf(
    engine,
    (option) => read(settingOf(option)),
    (option) => settingOf(option) ?? option,
  );
  return [{ kind, baseUrl: withoutEndpoint(baseUrl), key, options }];
}

/** Throws for settings that name an unknown engine, or set one up by half. */
export function enginesInSettings(settings: Settings): Connection[] {
  for (const kind of settings.WAGGLE_SEARCH_PROVIDERS ?? []) {
    engineOf(kind, 'WAGGLE_SEARCH_PROVIDERS');
  }
  for (const { kind } of settings.WAGGLE_SEARCH_RATES ?? []) {
    engineOf(kind, 'The engines of WAGGLE_SEARCH_RATES');
  }
  return ENGINES.flatMap((engine) => fromSettings(engine, settings));
}

/** The environment's engine of a kind takes the place of a stored one. */
export function enginesInUse<Set extends { kind: string }, Stored extends { kind: string }>(
  environment: Set[],
  stored: Stored[],
  chosenKinds?: string[],
): (Set | Stored)[] {
  return ENGINES.filter(({ kind }) => chosenKinds?.includes(kind) ?? true).flatMap(
    ({ kind }) => [...environment, ...stored].find((each) => each.kind === kind) ?? [],
  );
}

/** A key opens only for the engine and the address that it was entered for. */
function keyContext({ kind, baseUrl }: EngineAccess): string {
  return JSON.stringify(['search engine', kind, baseUrl]);
}

/** An engine as the form describes it, with its key sealed under the rules of providers' keys. */
export function engineFrom(
  secrets: Secrets,
  input: EngineInput,
  apiKey: string | null | undefined,
  before?: EngineAccess,
): EngineAccess {
  const engine = engineOf(input.kind);
  const typed = pasted(input.baseUrl ?? '') || (engine.baseUrl ?? '');
  const unknown = input.options?.find(({ name }) => !engine.options?.some((o) => o.name === name));
  if (unknown) refuse(`${engine.label} has no option ${unknown.name.slice(0, 40)}.`);
  const access = {
    kind: engine.kind,
    baseUrl: withoutEndpoint(checkedAddress(typed)),
    options: optionsOf(engine, (name) => input.options?.find((each) => each.name === name)?.value),
  };

  const key = checkedKey(apiKey, access, before);
  if (key === undefined) return { ...access, sealedKey: before?.sealedKey };
  if (engine.needsKey && !key) refuse(`${engine.label} needs a key.`);
  return { ...access, sealedKey: key ? secrets.seal(key, keyContext(access)) : undefined };
}

/** Throws an `UnreadableSecret`. */
export function connectionOf(secrets: Secrets, access: EngineAccess | Connection): Connection {
  if (!('sealedKey' in access) || !access.sealedKey) return access;
  const what = `The key of ${engineOf(access.kind).label} (see ${WEB_PAGE})`;
  return { ...access, key: secrets.open(access.sealedKey, keyContext(access), what) };
}
