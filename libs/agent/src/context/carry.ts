import type { SourceRef } from '@waggle/contracts';
import { citedNumbers, renumberMarkers } from '@waggle/knowledge';
import type { AgentRun } from '../agent-run.js';
import { getsMail, type AgentState, type Entry, type TurnRecord } from '../state/state.js';
import { callsOf, liveEntries, sourcesOf } from './live-entries.js';

/** The sources that a text cites, in one turn's numbering. */
export function citedIn(text: string, { numbers }: TurnRecord): SourceRef[] {
  return citedNumbers(text).flatMap((number) => {
    const id = numbers.get(number);
    return id ? { id, number } : [];
  });
}

function citedInMail(entry: Entry): SourceRef[] {
  return (entry.kind === 'said' && entry.mail?.cites) || [];
}

/**
 * The earlier turns' sources that the context still refers to, in the order that the person last
 * saw them. Until compaction drops some, each therefore keeps its number.
 */
function fromEarlierTurns(state: AgentState): { ids: string[]; mentions?: SourceRef[] } {
  const { turns, current } = state;
  const previous = turns.findLast((record) => record !== current && record.numbers.size > 0);
  if (!previous) return { ids: [] };

  const [opening] = current.entries;
  const mentions = opening?.kind === 'said' && !opening.mail ? citedIn(opening.text, previous) : [];
  const inUse = liveEntries(state).flatMap(({ entry, record }) => [
    ...callsOf(entry).flatMap(sourcesOf),
    ...citedInMail(entry),
    ...(entry.kind === 'step' ? citedIn(entry.reply.text, record) : record.mentions),
  ]);
  const wanted = new Set([...mentions, ...inUse].map(({ id }) => id));
  const lastSeen = [...previous.numbers].sort(([a], [b]) => a - b).map(([, id]) => id);
  return { ids: [...lastSeen.filter((id) => wanted.has(id)), ...wanted], mentions };
}

function fromMail(state: AgentState): string[] {
  if (!getsMail(state)) return [];
  const { current } = state;
  const numbered = new Set(current.numbers.values());
  return current.entries.flatMap(citedInMail).flatMap(({ id }) => (numbered.has(id) ? [] : id));
}

/** Gives what the context cites from earlier turns and from mail its numbers in this tree. */
export async function carrySources({ owned, progress, state, services, record }: AgentRun) {
  const isFirst = !progress.carried && !progress.prompt;
  const { ids: earlier, mentions } = isFirst ? fromEarlierTurns(state) : { ids: [] };
  const ids = [...earlier, ...fromMail(state)];
  if (ids.length === 0) return;
  await owned.transact(async ({ sql }) => {
    const sources = await services.sources.number(sql, owned.run, ids);
    record({ type: 'sources.carried', sources, mentions });
  });
}

/** Numbers in this tree what was cited in another. Gives those sources, and a way to change texts. */
export async function adopt({ owned, services }: AgentRun, cites: SourceRef[] = []) {
  const ids = cites.map(({ id }) => id);
  const sources =
    ids.length > 0
      ? await owned.transact(({ sql }) => services.sources.number(sql, owned.run, ids))
      : [];
  const here = new Map(sources.map(({ id, number }) => [id, number]));
  const numbers = new Map(cites.map(({ id, number }) => [number, here.get(id)]));
  const renumber = (text: string) => renumberMarkers(text, (number) => numbers.get(number));
  return { sources, renumber };
}
