import { terms } from '@waggle/contracts';
import type { Intent } from './intent.js';
import type { Turn } from './turn.js';
import { missingFrom, without, wordsOf } from './words.js';

/** The files that a message is about, and what it asks of them, if anything in particular. */
export interface Subject {
  paths: string[];
  query: string;
}

export function findFiles(turn: Turn, { paths: given, overview, topic }: Intent): Subject {
  if (given.length > 0) {
    const paths = given.map((path) => locate(turn, path));
    return { paths, query: without(paths.join(' '), topic) };
  }
  if (!topic) return { paths: impliedFiles(turn), query: '' };

  const described = overview ? describedFile(turn, topic) : undefined;
  if (described) return { paths: [described], query: without(described, topic) };
  return { paths: turn.files.map(({ name }) => name), query: topic };
}

function uploads(turn: Turn): string[] {
  return turn.allFiles.flat().map(({ name }) => name);
}

function listed(turn: Turn): string[] {
  const result = turn.ask('list_dir');
  const lines = result?.ok ? result.text.split('\n') : [];
  return lines.flatMap((line) => /^(.+?) \((?:upload, |\d+ bytes?\)$)/.exec(line)?.[1] ?? []);
}

function searched(turn: Turn, query: string): string[] {
  if (turn.wanted.some(({ tool }) => tool === 'list_dir')) return [];
  return turn.ask('search_knowledge', { query })?.sources?.map(({ title }) => title) ?? [];
}

/** A bare name may lie in a folder, or be the end of a longer name that the question holds. */
function locate(turn: Turn, path: string): string {
  if (path.includes('/') || uploads(turn).includes(path)) return path;
  const question = turn.question.toLowerCase();
  const fits = (name: string) => {
    const base = name.toLowerCase().replace(/^.*\//, '');
    const given = path.toLowerCase();
    return question.includes(base) && (base.endsWith(given) || given.endsWith(base));
  };
  return listed(turn).find(fits) ?? searched(turn, stem(path)).find(fits) ?? path;
}

/** What "this" means: the latest uploads, else the file last quoted, else the only file. */
function impliedFiles(turn: Turn): string[] {
  const attached = turn.allFiles.at(-1);
  if (attached) return attached.map(({ name }) => name);
  const [quoted] = turn.citedIn(turn.lastAnswer);
  if (quoted) return [quoted.title];
  const all = listed(turn);
  return all.length === 1 ? all : [];
}

/** The file that "the project notes" means: its name is in the topic, or the topic in its name. */
function describedFile(turn: Turn, topic: string): string | undefined {
  const best = (names: string[]) =>
    names
      .filter((name) => isAllIn(name, topic) || isAllIn(topic, stem(name)))
      .sort((one, other) => other.length - one.length)[0];
  if (turn.files.length > 0) return best(uploads(turn));
  return best(uploads(turn)) ?? best(listed(turn)) ?? best(searched(turn, topic));
}

function isAllIn(whole: string, part: string): boolean {
  const words = wordsOf(part);
  return words.length > 0 && missingFrom(new Set(terms(whole)), words).length === 0;
}

function stem(path: string): string {
  return path.replace(/^.*\//, '').replace(/\.\w+$/, '');
}
