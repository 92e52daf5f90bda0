import type { NumberedExcerpt } from '../model.js';
import { bestSentences } from './best-sentences.js';
import { findFiles } from './find-files.js';
import type { Intent } from './intent.js';
import { plain, quotes } from './markdown.js';
import { overviewOf } from './overview.js';
import type { Phrases } from './phrases.js';
import { sentencesOf } from './sentences.js';
import type { Turn } from './turn.js';

const MAX_FILES = 5;
const OVERVIEW_SENTENCES = { alone: 6, amongOthers: 3 };
const MORE_SENTENCES = 6;

/** Blocks of Markdown: what was found, and remarks on what was not. */
export interface Findings {
  found: string[];
  remarks: string[];
}

export function lookUp(turn: Turn, intent: Intent, say: Phrases): Findings {
  if (intent.expand) return expand(turn, intent.expand, say);
  const { paths, query } = findFiles(turn, intent);
  if (turn.wanted.length > 0) return { found: [], remarks: [] };
  const files = paths.slice(0, MAX_FILES);
  return query ? search(turn, query, files, say) : summarise(turn, files, say);
}

/** Nothing, for an upload that is known to be unreadable. */
function read(turn: Turn, path: string, say: Phrases, remarks: string[]): NumberedExcerpt[] {
  const known = turn.allFiles.flat().find(({ name }) => name === path)?.error;
  const result = known ? { ok: false, text: known, sources: [] } : turn.ask('read_file', { path });
  if (!result) remarks.push(say.unfinished);
  else if (!result.ok) remarks.push(say.unreadable(plain(path), plain(result.text)));
  return result?.sources ?? [];
}

function summarise(turn: Turn, paths: string[], say: Phrases): Findings {
  const remarks = paths.length === 0 ? [say.whichFile] : [];
  const count = paths.length === 1 ? OVERVIEW_SENTENCES.alone : OVERVIEW_SENTENCES.amongOthers;
  const found = paths.flatMap((path) => {
    const sentences = overviewOf(read(turn, path, say, remarks), count);
    return sentences.length > 0 ? [say.overview(plain(path)), ...quotes(sentences)] : [];
  });
  return { found, remarks };
}

/** The files in question come first. If the search passed them over, they are read. */
function search(turn: Turn, query: string, paths: string[], say: Phrases): Findings {
  const result = turn.ask('search_knowledge', { query });
  if (turn.wanted.length > 0) return { found: [], remarks: [] };

  const remarks = result?.ok === false ? [say.failed(plain(result.text))] : [];
  const hits = result?.sources ?? [];
  const own = paths.flatMap((path) => {
    const inFile = hits.filter(({ title }) => title === path);
    return inFile.length > 0 ? inFile : read(turn, path, say, remarks);
  });
  const candidates = [bestSentences(query, own), bestSentences(query, hits)];
  const best =
    candidates.find(({ sure }) => sure) ?? candidates.find(({ sentences }) => sentences.length > 0);
  if (!best) {
    if (result?.ok || own.length > 0) return { found: [], remarks: [say.nothing, ...remarks] };
    return { found: [], remarks: result ? remarks : [say.unfinished, ...remarks] };
  }

  const titles = [...new Set(best.sentences.map(({ source }) => plain(source.title)))].join(', ');
  const lead = best.sure ? say.matches(titles) : say.weakMatches(titles);
  return { found: [lead, ...quotes(best.sentences)], remarks };
}

/** What the sources hold beside the sentences already quoted, starting after the first of those. */
function expand(turn: Turn, numbers: number[], say: Phrases): Findings {
  const sources =
    numbers.length > 0
      ? [...new Set(numbers)].flatMap((number) => turn.source(number) ?? [])
      : turn.citedIn(turn.lastAnswer);
  const remarks = numbers.filter((number) => !turn.source(number)).map(say.noSource);
  if (numbers.length + sources.length === 0) remarks.push(say.whichFile);

  const found = sources.slice(0, MAX_FILES).flatMap((source) => {
    const all = sentencesOf(source).filter(({ isHeading }) => !isHeading);
    const quoted = all.map(({ text }) => turn.lastAnswer.includes(plain(text)));
    const from = Math.max(0, quoted.indexOf(true));
    const fresh = [
      ...all.filter((_, at) => at >= from && !quoted[at]),
      ...all.slice(0, from),
    ].slice(0, MORE_SENTENCES);
    const title = plain(source.title);
    if (fresh.length === 0) return [say.noMore(title), ...quotes(all.slice(0, MORE_SENTENCES))];
    return [say.more(title), ...quotes(all.filter((sentence) => fresh.includes(sentence)))];
  });
  return { found, remarks };
}
