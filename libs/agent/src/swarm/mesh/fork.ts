import type { Exchange } from '@waggle/contracts';
import { citedIn } from '../../context/carry.js';
import { liveEntries } from '../../context/live-entries.js';
import type { AgentState, TurnRecord } from '../../state/state.js';
import { refuse } from '../delegation.js';

export function turnsToFork(given: string | number = 'all'): number {
  const word = String(given).trim().toLowerCase() || 'all';
  if (word === 'all') return Infinity;
  if (word === 'none') return 0;
  if (/^[1-9]\d*$/.test(word)) return Number(word);
  return refuse('fork_turns must be "all", "none" or a positive number of turns, such as "2".');
}

/** The last so many turns that are still in context: the person's messages, and final answers. */
export function forkOf(state: AgentState, turns: number): Exchange[] {
  const exchanges = new Map<TurnRecord, Exchange>();
  for (const { entry, record } of liveEntries(state)) {
    const exchange = exchanges.get(record) ?? { asked: [] };
    exchanges.set(record, exchange);
    if (entry.kind === 'said') {
      if (!entry.mail && !entry.aside)
        exchange.asked.push({ text: entry.text, files: entry.files });
    } else if (entry.calls.length === 0 && entry.reply.finish !== 'stopped') {
      exchange.answer = entry.reply.text.trim();
      exchange.cites = citedIn(exchange.answer, record);
    }
  }
  const kept = turns > 0 ? [...exchanges.values()].slice(-turns) : [];
  // Some chat templates refuse a conversation that opens with an answer.
  const first = kept.findIndex(({ asked }) => asked.length > 0);
  return first < 0 ? [] : kept.slice(first).filter(({ asked, answer }) => answer ?? asked[0]);
}
