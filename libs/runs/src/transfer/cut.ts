import { notFound, ROOT_AGENT, type EventOf } from '@waggle/contracts';
import type { HistoryEvent } from '../journal/journal.js';
import type { JournalExcerpt } from './excerpt.js';

export interface Cut {
  excerpt: JournalExcerpt;
  /** The first event of the step's run. */
  queued: EventOf<'run.queued'>;
  /** True if that run is left out, because the new message takes the place of its own. */
  replaces: boolean;
}

function queuedIn(events: HistoryEvent[]): Cut['queued'][] {
  return events.flatMap(({ event }) => (event.type === 'run.queued' ? event : []));
}

/** Of the sub-agent whose turn this opens. In a fork, a copied agent may have had the same path. */
function earlierTurns(history: HistoryEvent[], queued: Cut['queued']): HistoryEvent[] {
  let runIds = new Set<string>();
  for (const { runId, event } of history) {
    if (event.type !== 'run.queued' || event.agent !== queued.agent) continue;
    const isFirstTurn = (event.ordinal ?? 1) === (event.forked?.length ?? 0) + 1;
    if (isFirstTurn) runIds = new Set();
    if (event === queued) break;
    if (event.ordinal) runIds.add(runId);
  }
  return history.filter(({ runId }) => runIds.has(runId));
}

/** In the fork, a person has asked for it. */
function asRoot({ runId, event }: HistoryEvent): JournalExcerpt['events'][number] {
  if (event.type !== 'run.queued') return { runId, event };
  return { runId, event: { ...event, parentId: undefined, agent: ROOT_AGENT, wasTask: true } };
}

/**
 * What a fork starts from: all that came before a step of the history's last turn. A cut falls
 * before a model call, when every earlier tool call has its result, so none is run again.
 */
export function cutBefore(history: HistoryEvent[], seq: number, hasNewMessage: boolean): Cut {
  const step = history.find((each) => each.seq === seq && 'attempt' in each.event);
  const own = history.filter((each) => each.runId === step?.runId && each.seq < seq);
  const queued = own[0]?.event;
  if (!step || queued?.type !== 'run.queued') throw notFound('step');
  if (history.some(({ turn }) => turn > step.turn)) throw notFound('step');
  const replaces = hasNewMessage && !own.some(({ event }) => event.type === 'model.replied');

  if (queued.parentId) {
    // A task or sub-agent saw nothing but its own turns.
    const earlier = earlierTurns(history, queued);
    const events = [...earlier, ...(replaces ? [] : own)].map(asRoot);
    const firstTurn = (queuedIn(earlier)[0] ?? queued).ordinal ?? step.turn;
    return { excerpt: { firstTurn, events }, queued, replaces };
  }
  const events = history.filter((each) => each.turn < step.turn || (each.seq < seq && !replaces));
  return { excerpt: { firstTurn: history[0]?.turn ?? step.turn, events }, queued, replaces };
}
