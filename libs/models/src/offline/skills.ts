import { READS_MESSAGE, SKILL_TOOL, terms, type ToolSpec } from '@waggle/contracts';
import { isObject, parseJson } from '../provider/json.js';
import { bullets, plain } from './markdown.js';
import type { Phrases } from './phrases.js';
import type { Turn } from './turn.js';
import { missingFrom, wordsOf } from './words.js';

/** A skill clearly matches if it has this many of the question's words, and this share of them. */
const MIN_WORDS = 2;
const MIN_SHARE = 0.5;
/** A longer message is more than one request. */
const LONGEST_QUESTION = 600;

function bestSkill(question: string, tools: readonly ToolSpec[]): ToolSpec | undefined {
  const callable = tools.filter(
    ({ name, description }) => name.startsWith(SKILL_TOOL) && description.endsWith(READS_MESSAGE),
  );
  if (callable.length === 0 || question.length > LONGEST_QUESTION) return undefined;
  const words = wordsOf(question).filter((word) => word.some((term) => /\D/.test(term)));
  const scored = callable.map((tool) => {
    const name = tool.name.slice(SKILL_TOOL.length);
    const about = tool.description.slice(0, -READS_MESSAGE.length).replace('Use for:', '');
    const shared = words.length - missingFrom(new Set(terms(`${name} ${about}`)), words).length;
    const isNamed = /[_.-]/.test(name) && question.includes(name);
    return { tool, score: isNamed ? Infinity : shared };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score >= Math.max(MIN_WORDS, words.length * MIN_SHARE)
    ? best.tool
    : undefined;
}

function shown(output: unknown, text: string): string {
  if (!isObject(output)) return plain(typeof output === 'string' ? output : text);
  if (typeof output.message === 'string') return plain(output.message);
  const lines = Object.entries(output).map(([name, value]) =>
    plain(`${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`),
  );
  return bullets(lines);
}

/**
 * Hands the question to a skill that clearly matches it and needs no arguments. Gives the answer,
 * which is empty while the call is wanted, or nothing if the other rules are to go on.
 */
export function bySkill(turn: Turn, tools: readonly ToolSpec[], say: Phrases): string | undefined {
  const tool = bestSkill(turn.question, tools);
  if (!tool) return undefined;
  const result = turn.ask(tool.name);
  if (!result) return turn.wanted.length > 0 ? '' : undefined;
  if (!result.ok) return say.failed(plain(result.text));

  const sources = (result.sources ?? []).map((each) => ({ ...each, output: parseJson(each.text) }));
  if (sources.some(({ output }) => isObject(output) && output.status === 'not_found')) {
    return undefined;
  }
  const parts = sources.map(({ output, text, number }) => `${shown(output, text)} [${number}]`);
  const name = plain(tool.name.slice(SKILL_TOOL.length));
  return [say.bySkill(name), ...(parts.length > 0 ? parts : [plain(result.text)])].join('\n\n');
}
