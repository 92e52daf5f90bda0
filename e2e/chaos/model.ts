import type { ChatRequest, MockReply, MockToolCall } from '@waggle/testing';

export const KINDS = ['answer', 'read', 'write', 'tasks'] as const;
export type Kind = (typeof KINDS)[number];

export const NOTES = 'notes.md';
const WORDS = 20;
const WORD_MS = 20;

/** An agent's message is its name, such as `write-17`, which says what it does. */
export function kindOf(agent: string): Kind {
  return agent.split('-')[0] as Kind;
}

export function tasksOf(agent: string): string[] {
  return kindOf(agent) === 'tasks' ? KINDS.slice(0, 3).map((kind) => `${kind}-of-${agent}`) : [];
}

/** The calls of each step before the answer. */
export function stepsOf(agent: string): MockToolCall[][] {
  const time = { tool: 'current_time' };
  const read = { tool: 'read_file', arguments: { path: NOTES } };
  const write = { tool: 'write_file', arguments: { path: agent, content: agent } };
  const tasks = tasksOf(agent).map((goal) => ({
    name: kindOf(goal),
    goal,
    needs: kindOf(goal) === 'write' ? ['read'] : [],
  }));
  return {
    answer: [],
    read: [[time, read], [time]],
    write: [[write]],
    tasks: [[{ tool: 'run_tasks', arguments: { tasks } }]],
  }[kindOf(agent)];
}

/** Plays every agent, and counts the requests for each step. No two replies say the same. */
export class ChaosModel {
  private readonly counts = new Map<string, number>();

  requests(agent: string, step: number): number {
    return this.counts.get(`${agent} ${step}`) ?? 0;
  }

  textOf(agent: string, step: number, request: number): string {
    return Array.from({ length: WORDS }, (_, at) => `${agent}/${step}/${request}/${at}`).join(' ');
  }

  readonly respond = ({ messages }: ChatRequest): MockReply => {
    const message = messages.find(({ role }) => role === 'user')!.content;
    const agent = message.split('\n')[0]!;
    const step = messages.filter(({ role }) => role === 'assistant').length;
    const request = this.requests(agent, step) + 1;
    this.counts.set(`${agent} ${step}`, request);
    const text = this.textOf(agent, step, request);
    return { text, delayMs: WORD_MS, toolCalls: stepsOf(agent)[step] };
  };
}
