import type { Task } from '@waggle/contracts';
import { dagFaults } from '@waggle/runs';
import { z } from 'zod';
import type { AgentRun } from '../agent-run.js';
import { callsOf } from '../context/live-entries.js';
import { taskBrief } from '../prompts.js';
import { resultOfTasks } from '../state/task-results.js';
import { advanceTasks } from '../steps/advance-tasks.js';
import { ownTool } from './own-tool.js';

const name = z.string().regex(/^[a-z0-9_]{1,40}$/, 'use up to 40 of a-z, 0-9 and _');

const planned = z.strictObject({
  name,
  goal: z.string().trim().min(1).describe('Whole in itself: the task sees nothing else.'),
  needs: z.array(z.string()).nullish().describe('Tasks whose results it gets.'),
  returns: z.array(z.string()).nullish().describe('Fields of its result.'),
});

export const runTasks = ownTool({
  name: 'run_tasks',
  description:
    'Split a large goal into tasks, each done by a fresh agent with your tools. Gives all their results. Not for what a few calls can do.',
  input: z.strictObject({ tasks: z.array(planned).min(1) }),

  async advance(input, agent, call) {
    const { settings } = agent.services;
    const change = (task: Task) => agent.record({ type: 'task.changed', key: call.key, task });

    if (!call.tasks) {
      const tasks = input.tasks.map(({ name, goal, needs, returns }): Task => ({
        name,
        goal,
        needs: needs ?? [],
        returns: returns ?? [],
        status: 'PENDING',
      }));
      const faults = [...dagFaults(tasks, settings.WAGGLE_MAX_TASKS), ...takenNames(agent, tasks)];
      if (faults.length > 0) return { ok: false, text: faults.join(' ') };
      agent.record({ type: 'call.timed', key: call.key, since: Date.now() });
      tasks.forEach(change);
    }

    const tasks = call.tasks ?? [];
    const wait = await advanceTasks(agent, {
      key: call.key,
      tasks,
      parallel: settings.WAGGLE_PARALLEL_TASKS,
      brief: (task, inputs) => ({ text: taskBrief(task, inputs), returns: task.returns }),
    });
    return wait ?? resultOfTasks(tasks);
  },
});

/** A name is a task's path, which must be its own within the run. */
function takenNames({ state }: AgentRun, tasks: Task[]): string[] {
  const taken = state.current.entries.flatMap(callsOf).flatMap((call) => call.tasks ?? []);
  return tasks
    .filter((task) => taken.some((other) => other.name === task.name))
    .map((task) => `The name "${task.name}" was used earlier in this turn.`);
}
