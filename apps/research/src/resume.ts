import { adopt, type AgentRun, type Kit, type Outcome } from '@waggle/agent';
import { isUnderWay, notAllowed, type Task } from '@waggle/contracts';
import { afresh, enter, findingsOf } from './progress.js';

async function carriedOver(agent: AgentRun, task: Task): Promise<Task> {
  if (task.status !== 'COMPLETED') return afresh(task);
  const { sources, renumber } = await adopt(agent, task.sources);
  const result = { answer: renumber(findingsOf(task)) };
  return { ...task, result, sources };
}

/** Research that the person chose. A retry keeps the plan and finished steps of the turn before. */
export async function begin(agent: AgentRun, { authority }: Kit): Promise<Outcome> {
  const { allowed, reason } = authority.rule(['tool:deep_research']);
  if (!allowed) return { status: 'FAILED', error: notAllowed('deep_research', reason) };

  const { queued } = agent.progress;
  const before = queued.text === undefined ? agent.state.before : undefined;
  const tasks = await Promise.all((before?.plan ?? []).map((task) => carriedOver(agent, task)));
  agent.record({ type: 'route.chosen', route: 'research', reason: 'The person chose research.' });
  for (const task of tasks) agent.record({ type: 'task.changed', task });

  const { question, intent } = before?.research ?? {};
  const understood = before?.research && isUnderWay(before.research) && question && intent;
  if (!understood) return enter(agent, { phase: 'CLASSIFYING' });
  return enter(agent, { phase: tasks.length > 0 ? 'WORKING' : 'PLANNING', question, intent });
}
