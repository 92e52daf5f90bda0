import type { EventOf, Mail, Task } from '@waggle/contracts';
import { schedule, startChildren } from '@waggle/runs';
import type { AgentRun, Wait } from '../agent-run.js';
import { citedIn } from '../context/carry.js';
import { openCalls } from '../state/state.js';

export interface Graph {
  /** The call that planned it. The run's own plan has none. */
  key?: string;
  tasks: Task[];
  parallel: number;
  /** How a task's run starts, given the tasks that it needs. */
  brief(task: Task, inputs: Task[]): Partial<EventOf<'run.queued'>>;
}

/** Starts whatever can start. Gives nothing once every task has ended. */
export async function advanceTasks(agent: AgentRun, graph: Graph): Promise<Wait | undefined> {
  const { owned, state, progress } = agent;
  const change = (task: Task) => agent.record({ type: 'task.changed', key: graph.key, task });
  const { start, skip, done } = schedule(graph.tasks, graph.parallel);
  for (const task of skip) {
    change({ ...task, status: 'SKIPPED', error: 'A task that it needs did not complete.' });
  }
  if (done) return undefined;

  const children = start.map((task) => {
    const inputs = graph.tasks.filter(({ name }) => task.needs.includes(name));
    const { warrant, model } = progress.queued;
    const sources = [
      ...citedIn(task.goal, state.current),
      ...inputs.flatMap((input) => input.sources ?? []),
    ];
    const agent = `${owned.run.agent}/${task.name}`;
    return {
      queued: { agent, warrant, model, sources, ...graph.brief(task, inputs) },
      onStarted: ({ id }: { id: string }) => change({ ...task, status: 'RUNNING', runId: id }),
    };
  });
  if (children.length > 0) await startChildren(owned, children);
  return { waitingFor: 'TASKS' };
}

export function recordChildEnding(
  agent: AgentRun,
  { runId, status, result, sources, error }: Extract<Mail, { type: 'child.finished' }>,
): void {
  const graphs = [...openCalls(agent.progress), { key: undefined, tasks: agent.progress.plan }];
  for (const { key, tasks } of graphs) {
    const task = tasks?.find((each) => each.runId === runId);
    if (!task) continue;
    const ending =
      status === 'COMPLETED'
        ? { status }
        : { status: 'FAILED' as const, error: error ?? 'It was cancelled.' };
    agent.record({ type: 'task.changed', key, task: { ...task, ...ending, result, sources } });
  }
}
