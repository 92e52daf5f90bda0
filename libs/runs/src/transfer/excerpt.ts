import { WaggleError, type EndStatus, type RunEvent, type StoredEvent } from '@waggle/contracts';
import { newId } from '@waggle/platform';
import type { Run } from '../run.js';

/** A stretch of a conversation's journal that stands by itself. */
export interface JournalExcerpt {
  /** The number of its first turn, which its events may refer to. */
  firstTurn: number;
  events: Pick<StoredEvent, 'runId' | 'event'>[];
}

export type CopiedRun = Pick<
  Run,
  'id' | 'rootId' | 'parentId' | 'turn' | 'kind' | 'agent' | 'status' | 'firstSeq' | 'lastSeq'
>;

export interface Copy {
  runs: CopiedRun[];
  events: StoredEvent[];
  lastTurn: number;
}

/** The parts and sources that an excerpt names, without which it cannot be read. */
export function contentsOf({ events }: JournalExcerpt): { parts: string[]; sources: string[] } {
  const parts = new Set<string>();
  const sources = new Set<string>();
  for (const { event } of events) {
    if ('prefix' in event) parts.add(event.prefix);
    if ('sources' in event) event.sources?.forEach(({ id }) => sources.add(id));
    if (event.type === 'files.read') {
      for (const { profile } of event.files) if (profile) sources.add(profile);
    }
    const told = [
      ...(('mail' in event && event.mail) || []),
      ...(('forked' in event && event.forked) || []),
    ];
    for (const { cites } of told) cites?.forEach(({ id }) => sources.add(id));
    if (event.type === 'tool.finished') event.blocks?.forEach((id) => sources.add(id));
  }
  return { parts: [...parts], sources: [...sources] };
}

function malformed(index: number, fault: string): WaggleError {
  return new WaggleError('BAD_USER_INPUT', `The journal is damaged: event ${index + 1} ${fault}.`);
}

/**
 * Lays an excerpt out as a new conversation, in which every run and approval has a new id and
 * every run has ended. So nothing in a copy can ever be worked on, or decided. Unfinished runs end
 * as cancelled, and roots as `rootsEnd`.
 */
export function copyOf(
  { firstTurn, events: originals }: JournalExcerpt,
  rootsEnd: EndStatus = 'CANCELLED',
): Copy {
  const ids = new Map<string, string>();
  const renamed = (id: string) => ids.get(id) ?? ids.set(id, newId()).get(id) ?? id;
  const runs = new Map<string, CopiedRun>();
  const events: StoredEvent[] = [];
  let lastTurn = firstTurn - 1;

  function add(run: CopiedRun, event: RunEvent): void {
    run.lastSeq = events.push({ seq: events.length + 1, runId: run.id, event });
    if (event.type === 'run.finished') run.status = event.status;
  }

  originals.forEach(({ runId, event: original }, index) => {
    const id = renamed(runId);
    const event = withIds(original, renamed);
    if (event.type === 'run.queued') {
      const parent = event.parentId ? runs.get(event.parentId) : undefined;
      if (runs.has(id)) throw malformed(index, 'starts a run for the second time');
      if (event.parentId && !parent) throw malformed(index, 'starts a task of an unknown run');
      runs.set(id, {
        id,
        rootId: parent?.rootId ?? id,
        parentId: parent?.id ?? null,
        turn: parent?.turn ?? ++lastTurn,
        kind: parent && event.ordinal ? 'swarm' : 'chat',
        agent: event.agent,
        status: 'RUNNING',
        firstSeq: events.length + 1,
        lastSeq: 0,
      });
    }
    const run = runs.get(id);
    if (run?.status !== 'RUNNING') throw malformed(index, 'belongs to no open run');
    add(run, event);
  });

  for (const run of [...runs.values()].reverse()) {
    const status = run.parentId ? 'CANCELLED' : rootsEnd;
    if (run.status === 'RUNNING') add(run, { type: 'run.finished', status });
  }
  return { runs: [...runs.values()], events, lastTurn };
}

function withIds(event: RunEvent, renamed: (id: string) => string): RunEvent {
  switch (event.type) {
    case 'run.queued':
      return { ...event, parentId: event.parentId && renamed(event.parentId) };
    case 'approval.requested':
    case 'approval.decided':
      return { ...event, id: renamed(event.id) };
    case 'task.changed':
      return {
        ...event,
        task: { ...event.task, runId: event.task.runId && renamed(event.task.runId) },
      };
    default:
      return event;
  }
}
