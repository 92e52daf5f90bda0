import type { JsonObject } from './json.js';

/** OpenRouter streams each signed block of thinking in fragments, and wants it back whole. */
export function addReasoningDetail(details: JsonObject[], fragment: JsonObject): void {
  const last = details.at(-1);
  const field = fragment.type === 'reasoning.summary' ? 'summary' : 'text';
  const continues =
    fragment.type === `reasoning.${field}` &&
    last?.type === fragment.type &&
    last.index === fragment.index &&
    !last.signature;
  if (!continues) return void details.push(fragment);

  const textOf = ({ [field]: text }: JsonObject) => (typeof text === 'string' ? text : '');
  const given = Object.entries(fragment).filter(([, value]) => value !== null);
  Object.assign(last, Object.fromEntries(given), { [field]: textOf(last) + textOf(fragment) });
}
