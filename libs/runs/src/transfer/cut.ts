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
    // A task saw nothing but its own events. In the fork, a person has asked for it.
    const asked = {
      runId: step.runId,
      event: { ...queued, parentId: undefined, agent: ROOT_AGENT, wasTask: true },
    };
    const events = replaces ? [] : [asked, ...own.slice(1)];
    return { excerpt: { firstTurn: step.turn, events }, queued, replaces };
  }
  const events = history.filter((each) => each.turn < step.turn || (each.seq < seq && !replaces));
  return { excerpt: { firstTurn: history[0]?.turn ?? step.turn, events }, queued, replaces };
}
