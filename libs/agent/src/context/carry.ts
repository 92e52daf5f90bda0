import type { EventOf, SourceRef } from '@waggle/contracts';
import { citedNumbers } from '@waggle/knowledge';
import type { AgentState, TurnRecord } from '../state/state.js';
import { callsOf, liveEntries, sourcesOf } from './live-entries.js';

/** The sources that a text cites, in one turn's numbering. */
export function citedIn(text: string, { numbers }: TurnRecord): SourceRef[] {
  return citedNumbers(text).flatMap((number) => {
    const id = numbers.get(number);
    return id ? { id, number } : [];
  });
}

/**
 * The earlier turns' sources that the context still refers to, in the order that the person last
 * saw them. Until compaction drops some, each therefore keeps its number.
 */
export function sourcesToCarry(state: AgentState): EventOf<'sources.carried'> | undefined {
  const { turns, current } = state;
  const previous = turns.findLast((record) => record !== current && record.numbers.size > 0);
  if (!previous) return undefined;

  const [opening] = current.entries;
  const mentions = opening?.kind === 'said' ? citedIn(opening.text, previous) : [];
  const inUse = liveEntries(state).flatMap(({ entry, record }) => [
    ...callsOf(entry).flatMap(sourcesOf),
    ...(entry.kind === 'step' ? citedIn(entry.reply.text, record) : record.mentions),
  ]);
  const wanted = new Set([...mentions, ...inUse].map(({ id }) => id));
  const ids = [...previous.numbers]
    .sort(([a], [b]) => a - b)
    .map(([, id]) => id)
    .filter((id) => wanted.has(id));
  return ids.length > 0 ? { type: 'sources.carried', ids, mentions } : undefined;
}
