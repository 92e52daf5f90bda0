import type { Task } from '@waggle/contracts';
import { openCalls, type Progress } from './state.js';

const STOPPED = 'Its run was stopped, so it may be partly done.';

/** What the call that planned these tasks gives the model. */
export function resultOfTasks(tasks: Task[]) {
  const outcomes = tasks.map(({ name, status, result, error }) => [
    name,
    { status, result, error },
  ]);
  const cited = new Map(tasks.flatMap(({ sources }) => sources ?? []).map((ref) => [ref.id, ref]));
  return {
    ok: tasks.some(({ status }) => status === 'COMPLETED'),
    text: JSON.stringify(Object.fromEntries(outcomes)),
    sources: cited.size > 0 ? [...cited.values()] : undefined,
  };
}

function cutShort(task: Task): Task {
  if (task.status === 'RUNNING') return { ...task, status: 'FAILED', error: STOPPED };
  return task.status === 'PENDING' ? { ...task, status: 'SKIPPED' } : task;
}

/** For a run that ends while it waits for tasks, so that a retry does not do finished ones again. */
export function keepFinishedTasks(progress: Progress): void {
  for (const call of openCalls(progress)) {
    const { key, tool, tasks } = call;
    if (!tasks) continue;
    call.result = {
      type: 'tool.finished',
      key,
      tool,
      ms: 0,
      ...resultOfTasks(tasks.map(cutShort)),
    };
  }
}
