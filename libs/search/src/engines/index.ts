import { WaggleError } from '@waggle/contracts';
import type { Engine } from './engine.js';
import { quark } from './quark.js';
import { searxng } from './searxng.js';
import { tavily } from './tavily.js';

/** Every kind of search engine. */
export const ENGINES: Engine[] = [tavily, quark, searxng];

export function engineOf(kind: string, what = 'The kind'): Engine {
  const engine = ENGINES.find((each) => each.kind === kind);
  if (engine) return engine;
  const kinds = ENGINES.map((each) => each.kind).join(', ');
  throw new WaggleError('BAD_USER_INPUT', `${what} must be among ${kinds}.`);
}
