import {
  type Charge,
  type EventOf,
  type Research,
  type RunEvent,
  type SourceRef,
  type StoredEvent,
  type Task,
} from '@waggle/contracts';

export const SUMMARY_EVENTS: RunEvent['type'][] = [
  'run.queued',
  'run.steered',
  'run.finished',
  'sources.carried',
  'prompt.set',
  'model.replied',
  'model.failed',
  'model.switched',
  'step.taken',
  'question.asked',
  'question.answered',
  'answer.noted',
  'tool.finished',
  'task.changed',
  'research.advanced',
  'mail.received',
];

export interface Summary {
  /** The run's own events and its descendants'. */
  events: StoredEvent[];
  queued?: EventOf<'run.queued'>;
  finished?: EventOf<'run.finished'>;
  answer: string;
  charges: Charge[];
  sources: Map<number, { id: string; carried: boolean }>;
  toolCallCount: number;
  tasks: Task[];
  research?: Research;
}

/** What a run comes to, out of the events of its tree. */
export function summarise(runId: string, tree: StoredEvent[]): Summary {
  const members = new Set([runId]);
  const tasks = new Map<string, Task>();
  const summary: Summary = {
    events: [],
    answer: '',
    charges: [],
    sources: new Map(),
    toolCallCount: 0,
    tasks: [],
  };

  for (const stored of tree) {
    const { event } = stored;
    if (event.type === 'run.queued' && members.has(event.parentId ?? '')) members.add(stored.runId);
    if (!members.has(stored.runId)) continue;

    summary.events.push(stored);
    if ('charge' in event) summary.charges.push(event.charge);
    if (event.type === 'tool.finished') summary.toolCallCount += 1;
    if (event.type === 'tool.finished') addSources(summary, event.sources, false);
    if (stored.runId !== runId) continue;

    if (event.type === 'sources.carried') addSources(summary, event.sources, true);
    if (event.type === 'research.advanced') summary.research = { ...summary.research, ...event };
    if (event.type === 'run.queued') addSources(summary, event.sources, true);
    if (event.type === 'run.queued') summary.queued = event;
    if (event.type === 'run.finished') summary.finished = event;
    if (event.type === 'task.changed') tasks.set(event.task.name, event.task);
    if (event.type === 'task.changed') addSources(summary, event.task.sources, true);
    summary.answer += answerIn(event);
  }

  summary.tasks = [...tasks.values()].map((task) => (summary.finished ? afterEnd(task) : task));
  return summary;
}

/** What an event adds to its run's answer. */
function answerIn(event: RunEvent): string {
  const { type } = event;
  const isSaid = type === 'model.replied' || type === 'step.taken' || type === 'answer.noted';
  return isSaid ? event.text : '';
}

function addSources(summary: Summary, refs: SourceRef[] | undefined, carried: boolean): void {
  for (const { id, number } of refs ?? []) {
    if (!carried || !summary.sources.has(number)) summary.sources.set(number, { id, carried });
  }
}

/** A run that is stopped does not hear of its tasks' ends. */
function afterEnd(task: Task): Task {
  const error = 'Its run was stopped.';
  if (task.status === 'RUNNING') return { ...task, status: 'FAILED', error };
  return task.status === 'PENDING' ? { ...task, status: 'SKIPPED', error } : task;
}
