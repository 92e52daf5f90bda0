import type { ModelRequest } from '../model.js';
import { byComparison } from './compare-groups.js';
import { readIntent, type Intent } from './intent.js';
import { lookUp, type Findings } from './look-up.js';
import { bullets, plain } from './markdown.js';
import { PHRASES, type Phrases } from './phrases.js';
import { bySkill } from './skills.js';
import { aboutTables } from './tables/answer.js';
import { Turn, type Call } from './turn.js';
import { aboutWeb, readWebWish } from './web.js';

export type Decision = { calls: Call[] } | { answer: string };

/** How the file tools begin to tell what they could not cover. */
const GAPS = /(?:Not searched|Not all of|Scanned pages of) .*/s;

/**
 * Drafts the whole answer from the results at hand. Each result that the draft lacks becomes a
 * call, and the next step drafts again, so no state is kept between steps.
 */
export function decide(request: ModelRequest): Decision {
  const turn = new Turn(request);
  const uploads = turn.allFiles.flat().map(({ name }) => name);
  const wish = readWebWish(turn.question);
  const intent = readIntent(wish.rest, uploads);
  const say = PHRASES[intent.language];
  const answer = bySkill(turn, request.tools, say) ?? byComparison(turn, request.tools, intent);
  if (answer !== undefined) return answer ? { answer } : { calls: turn.wanted };

  const web = aboutWeb(turn, wish, intent);
  const namesFiles = turn.files.length + intent.paths.length > 0;
  const parts = [
    web ?? NOTHING,
    web && !namesFiles ? NOTHING : (aboutTables(turn, intent) ?? aboutFiles(turn, intent, say)),
    listing(turn, intent, say),
    time(turn, intent, say),
  ];
  const found = parts.flatMap((part) => part.found);
  const remarks = [...parts.flatMap((part) => part.remarks), ...gaps(turn, say)];
  if (intent.write && turn.wanted.length === 0) remarks.push(write(turn, intent.write, found, say));

  if (turn.wanted.length > 0) {
    const calls = new Map(turn.wanted.map((call) => [JSON.stringify(call), call]));
    return { calls: [...calls.values()] };
  }
  return { answer: [...found, ...new Set(remarks)].join('\n\n') || say.help };
}

const NOTHING: Findings = { found: [], remarks: [] };

function aboutFiles(turn: Turn, intent: Intent, say: Phrases): Findings {
  const { topic, overview, paths, expand } = intent;
  if (topic || overview || expand || paths.length > 0) return lookUp(turn, intent, say);
  if (intent.time || intent.list !== undefined) return NOTHING;
  if (turn.files.length > 0) return lookUp(turn, intent, say);
  if (!intent.write) return NOTHING;
  return turn.lastAnswer ? { found: [turn.lastAnswer], remarks: [] } : lookUp(turn, intent, say);
}

function listing(turn: Turn, { list: path }: Intent, say: Phrases): Findings {
  if (path === undefined) return NOTHING;
  return report(turn, { tool: 'list_dir', input: path ? { path } : {} }, say, (text) => [
    say.listing,
    bullets(text.split('\n').map(plain)),
  ]);
}

function time(turn: Turn, intent: Intent, say: Phrases): Findings {
  if (!intent.time) return NOTHING;
  return report(turn, { tool: 'current_time', input: {} }, say, (text) => [say.time(plain(text))]);
}

function report(turn: Turn, call: Call, say: Phrases, show: (text: string) => string[]): Findings {
  const result = turn.ask(call.tool, call.input);
  if (result?.ok) return { found: show(result.text), remarks: [] };
  return { found: [], remarks: [result ? say.failed(plain(result.text)) : say.unfinished] };
}

function gaps(turn: Turn, say: Phrases): string[] {
  const unreadable = turn.files.flatMap(({ name, error }) =>
    error ? say.unreadable(plain(name), plain(error)) : [],
  );
  const missed = turn.results().flatMap(({ ok, text }) => (ok && GAPS.exec(text)?.[0]) || []);
  return [...unreadable, ...missed.map(plain)];
}

/** One try: a denial is reported, never asked again. */
function write(turn: Turn, path: string, found: string[], say: Phrases): string {
  const name = plain(path);
  let result = turn.resultOf('write_file', { path });
  if (!result && found.length === 0) return say.notWritten(name, say.nothingToWrite);

  const body = found.join('\n\n');
  const sources = turn
    .citedIn(body)
    .map(({ number, title, heading }) => [`[${number}] ${plain(title)}`, plain(heading ?? '')])
    .map((parts) => parts.filter(Boolean).join(', '));
  const blocks = sources.length > 0 ? [body, say.sources, bullets(sources)] : [body];
  result ??= turn.ask('write_file', { path, content: `${blocks.join('\n\n')}\n` });
  if (result?.ok) return say.wrote(name);
  return say.notWritten(name, result ? plain(result.text) : say.cannotWrite);
}
