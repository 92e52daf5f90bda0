import { parseJson } from '../../provider/json.js';
import { bestSentences } from '../best-sentences.js';
import type { Language } from '../intent.js';
import { plain, quotes } from '../markdown.js';
import { overviewOf } from '../overview.js';
import { PHRASES } from '../phrases.js';
import type { Turn } from '../turn.js';

const OVERVIEW_SENTENCES = 3;

/** What one agent is to do. Without a query, it sums the files up. */
export interface ReadingTask {
  language: Language;
  paths: string[];
  query: string;
}

const WORDS = {
  en: {
    read: 'Read only ',
    sumUp: '\nQuote the key sentences.',
    find: '\nQuote what answers this: ',
    nothing: (file: string) => `I found nothing about this in ${file}.`,
  },
  zh: {
    read: '只阅读 ',
    sumUp: '\n请引用其中的要点。',
    find: '\n请引用能回答这个问题的内容：',
    nothing: (file: string) => `没有在 ${file} 中找到相关内容。`,
  },
};

export function taskText({ language, paths, query }: ReadingTask): string {
  const { read, sumUp, find } = WORDS[language];
  const names = paths.map((path) => JSON.stringify(path)).join(', ');
  return `${read}${names}${query ? find + query : sumUp}`;
}

/** The task, if `taskText` could have written this. */
export function readTask(text: string): ReadingTask | undefined {
  const language = text.startsWith(WORDS.zh.read) ? 'zh' : 'en';
  const { read, find } = WORDS[language];
  const [line = ''] = text.split('\n', 1);
  const names = text.startsWith(read) && parseJson(`[${line.slice(read.length)}]`);
  if (!Array.isArray(names)) return undefined;
  const rest = text.slice(line.length);
  const query = rest.startsWith(find) ? rest.slice(find.length) : '';
  const task: ReadingTask = { language, paths: names.map(String), query };
  return taskText(task) === text ? task : undefined;
}

function findingsIn(turn: Turn, path: string, { language, query }: ReadingTask): string[] {
  const say = PHRASES[language];
  const name = plain(path);
  const opening = turn.ask('read_file', { path });
  // A search reaches what lies beyond the start of a long file.
  const hits = (query && turn.ask('search_knowledge', { query })?.sources) || [];
  if (!opening) return [say.unfinished];
  if (!opening.ok) return [say.unreadable(name, plain(opening.text))];

  const read = opening.sources ?? [];
  const further = hits.filter(
    ({ title, number }) => title === path && !read.some((each) => each.number === number),
  );
  const best = query ? bestSentences(query, [...read, ...further]) : undefined;
  const sentences = best?.sentences ?? overviewOf(read, OVERVIEW_SENTENCES);
  if (sentences.length === 0) return [WORDS[language].nothing(name)];
  const lead = best ? (best.sure ? say.matches : say.weakMatches) : say.overview;
  return [lead(name), ...quotes(sentences)];
}

/** Quotes from the task's files, and from no other. It is a draft while `turn` wants calls. */
export function doTask(turn: Turn, task: ReadingTask): string {
  return task.paths.flatMap((path) => findingsIn(turn, path, task)).join('\n\n');
}
