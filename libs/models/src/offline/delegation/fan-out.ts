import { isObject, parseJson } from '../../provider/json.js';
import { findFiles } from '../find-files.js';
import { readIntent, type Intent } from '../intent.js';
import { plain } from '../markdown.js';
import type { Turn } from '../turn.js';
import { readWebWish } from '../web.js';
import { doTask, taskText, type ReadingTask } from './reading-task.js';
import type { SwarmView } from './swarm-view.js';

const STAR_AGENTS = 16;
const WAIT_MS = 600_000;
const TABLE = /\.(?:[ct]sv|xlsx?)$/i;
/** Words that say how to work, and not what to look for. */
const HOW =
  /\b(?:(?:have|let|ask|use) )?(?:(?:one|an|the|some|several) )?(?:sub-?)?agents?\b|\b(?:each|every|all|both)(?: of)?\b|\bin parallel\b|[让请用]?(?:多个|几个|每个)?子?智能体|分别|各自|每个|并行/gi;

const SILENT = {
  en: (agent: string) => `${agent} did not report in time.`,
  zh: (agent: string) => `${agent} 没有按时汇报。`,
};

/** One reading takes only the first few names, so it is repeated on what is left. */
function wholeIntent(question: string, uploads: string[]): Intent {
  const intent = readIntent(question, uploads);
  const rest = intent.paths.reduce((text, path) => text.replaceAll(path, ' '), question);
  if (rest === question) return { ...intent, topic: readIntent(rest.replace(HOW, ' '), []).topic };
  const { paths, topic } = wholeIntent(rest, uploads);
  return { ...intent, topic, paths: [...intent.paths, ...paths] };
}

/** What the question asks of several documents, if that is all that it asks. */
export function wholeTask(turn: Turn): ReadingTask | undefined {
  const { urls, search } = readWebWish(turn.question);
  const uploads = turn.allFiles.flat().map(({ name }) => name);
  const intent = wholeIntent(turn.question, uploads);
  const named = intent.paths.length > 0 ? intent.paths : turn.files.map(({ name }) => name);
  const wantsMore = intent.write || intent.time || intent.expand || intent.list !== undefined;
  if (named.length < 2 || wantsMore || search || urls.length > 0) return undefined;
  if (named.some((name) => TABLE.test(name))) return undefined;
  const { paths } = findFiles(turn, { ...intent, paths: named });
  return { language: intent.language, paths: [...new Set(paths)], query: intent.topic };
}

/** The files in their order, in up to `count` shares of about one size. */
function shares(task: ReadingTask, count: number): ReadingTask[] {
  const { length } = task.paths;
  const parts = Math.min(count, length);
  const cut = (at: number) => Math.ceil((at * length) / parts);
  return Array.from({ length: parts }, (_, at) => ({
    ...task,
    paths: task.paths.slice(cut(at), cut(at + 1)),
  }));
}

/** A share that no agent could be had for, or that one failed at, is read here. */
export function inStar(turn: Turn, task: ReadingTask): string {
  const findings = shares(task, STAR_AGENTS).map((share) => {
    const result = turn.ask('spawn_subagent', { prompt: taskText(share) });
    if (result?.ok) return result.text;
    return result || turn.wanted.length === 0 ? doTask(turn, share) : '';
  });
  return findings.join('\n\n');
}

function fieldIn(json: string | undefined, name: string): unknown {
  const result = parseJson(json ?? '');
  return isObject(result) ? result[name] : undefined;
}

export function inMesh(turn: Turn, task: ReadingTask, view: SwarmView): string {
  // Names stay taken, and the note lists the latest.
  const taken = [...view.note.matchAll(/\breader_(\d+)/g)].map(([, number]) => Number(number));
  const silent: string[] = [];
  const findings = shares(task, view.slots).map((share, at) => {
    const message = taskText(share);
    const name = `reader_${Math.max(0, ...taken) + at + 1}`;
    const spawned =
      turn.resultOf('agent_spawn', { message }) ??
      turn.ask('agent_spawn', { task_name: name, message });
    if (!spawned?.ok) return spawned || turn.wanted.length === 0 ? doTask(turn, share) : '';
    const agent = String(fieldIn(spawned.text, 'task_name'));
    if (!view.reports.has(agent)) silent.push(agent);
    return view.reports.get(agent) ?? SILENT[task.language](plain(agent));
  });

  const waited = turn.results().findLast(({ tool }) => tool === 'agent_wait');
  const mayWait = !view.request.answerOnly && !fieldIn(waited?.text, 'timed_out');
  if (silent.length > 0 && mayWait && turn.wanted.length === 0) {
    turn.wanted.push({ tool: 'agent_wait', input: { timeout_ms: WAIT_MS } });
  }
  return findings.join('\n\n');
}
