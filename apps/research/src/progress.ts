import { stepCount, type AgentRun } from '@waggle/agent';
import type { Research, Task } from '@waggle/contracts';

export function enter({ record }: AgentRun, change: Research): undefined {
  record({ type: 'research.advanced', ...change });
  return undefined;
}

/** Ends the research with this as the run's answer. */
export function answer(agent: AgentRun, text: string, change: Research): undefined {
  const { progress, record } = agent;
  enter(agent, change);
  const step = stepCount(progress) + 1;
  record({ type: 'step.taken', step, text: progress.answer ? `\n\n${text}` : text });
  return undefined;
}

export function questionOf({ progress }: AgentRun): string {
  return progress.research?.question ?? '';
}

/** What the person has said since the run began. */
export function steeringOf({ state, progress }: AgentRun): string[] {
  const said = state.current.entries.flatMap((entry) =>
    entry.kind === 'said' && !entry.mail ? entry.text : [],
  );
  return progress.queued.text === undefined ? said : said.slice(1);
}

export function findingsOf({ status, result }: Task): string {
  return status === 'COMPLETED' && typeof result?.answer === 'string' ? result.answer : '';
}

/** The step as it was planned, without what became of it. */
export function afresh({ name, goal, needs, returns, tools }: Task): Task {
  return { name, goal, needs, returns, tools, status: 'PENDING' };
}
