/** Models' own names hold `:`, `/` and `@`, and OpenAI's `ft:BASE:ORG::ID` even `::`, but later on. */
const STORED = /^([a-z0-9-]+)::(.+)$/;

export const MODEL_NAME = /^[!-~]{1,200}$/;

/** The id of the provider in the environment. No stored provider gets it. */
export const ENVIRONMENT = 'environment';

/** `PROVIDER::NAME` for a stored model, and the plain name for the environment's. */
export function modelId(providerId: string, name: string): string {
  return providerId === ENVIRONMENT && !STORED.test(name) ? name : `${providerId}::${name}`;
}

export function parseModelId(id: string): { providerId: string; name: string } {
  const [, providerId = ENVIRONMENT, name = id] = STORED.exec(id) ?? [];
  return { providerId, name };
}
