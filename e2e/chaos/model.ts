import type { ChatRequest, MockReply, MockToolCall } from '@waggle/testing';

export const KINDS = ['answer', 'read', 'write', 'tasks', 'star', 'mesh', 'research'] as const;
export type Kind = (typeof KINDS)[number];

export const NOTES = 'notes.md';
const WORDS = 20;
const WORD_MS = 20;

const CHILDREN: Partial<Record<Kind, Kind[]>> = {
  tasks: ['answer', 'read', 'write'],
  star: ['read', 'write'],
  mesh: ['write'],
  research: ['read', 'answer'],
};

/** What a message of each kind is sent with. */
export const OPTIONS: Partial<Record<Kind, object>> = {
  star: { swarm: 'STAR' },
  mesh: { swarm: 'MESH' },
  research: { mode: 'RESEARCH' },
};

/** How the system prompts of research open, in the order of its questions. */
const QUESTIONS = ['You prepare', 'You plan', 'You review', 'You write'];

/** An agent's message is its name, such as `write-17`, which says what it does. */
export function kindOf(agent: string): Kind {
  return agent.split('-')[0] as Kind;
}

export function tasksOf(agent: string): string[] {
  return (CHILDREN[kindOf(agent)] ?? []).map((kind) => `${kind}-of-${agent}`);
}

/** The calls of each step before the answer. */
export function stepsOf(agent: string): (MockToolCall[] | undefined)[] {
  const time = { tool: 'current_time' };
  const read = { tool: 'read_file', arguments: { path: NOTES } };
  const write = { tool: 'write_file', arguments: { path: agent, content: agent } };
  const goals = tasksOf(agent);
  const tasks = goals.map((goal) => ({
    name: kindOf(goal),
    goal,
    needs: kindOf(goal) === 'write' ? ['read'] : [],
  }));
  const spawns = goals.map((message) => ({
    tool: 'agent_spawn',
    arguments: { task_name: kindOf(message), message, fork_turns: 'none' },
  }));
  return {
    answer: [],
    read: [[time, read], [time]],
    write: [[write]],
    tasks: [[{ tool: 'run_tasks', arguments: { tasks } }]],
    star: [goals.map((prompt) => ({ tool: 'spawn_subagent', arguments: { prompt } }))],
    mesh: [[...spawns, { tool: 'agent_wait', arguments: { timeout_ms: 3_600_000 } }]],
    research: QUESTIONS.slice(1).map(() => undefined),
  }[kindOf(agent)];
}

/** What research is told before its report. */
function decisionsOf(agent: string): object[] {
  if (kindOf(agent) !== 'research') return [];
  const [reading, answering] = tasksOf(agent);
  const steps = [
    { id: 'read', question: reading, tools: ['read_file', 'current_time'], needs: [] },
    { id: 'answer', question: answering, tools: [], needs: ['read'] },
  ];
  return [{ intent: 'survey', question: agent }, { steps }, { missing: [], steps: [] }];
}

function speakerOf({ messages }: ChatRequest): { agent: string; step: number } {
  const withRole = (role: string) => messages.filter((message) => message.role === role);
  const said = withRole('user').map(({ content }) => content);
  const question = QUESTIONS.findIndex((opening) => messages[0]!.content.startsWith(opening));
  const [agent] = (question < 0 ? /(\w+-of-)?\w+-(\d+|late)/ : /research-\d+/).exec(
    said.join('\n'),
  )!;
  return { agent, step: question < 0 ? withRole('assistant').length : question };
}

/** Plays every agent, and counts the requests for each step. No two replies say the same. */
export class ChaosModel {
  private readonly counts = new Map<string, number>();

  requests(agent: string, step: number): number {
    return this.counts.get(`${agent} ${step}`) ?? 0;
  }

  textOf(agent: string, step: number, request: number): string {
    const words = Array.from({ length: WORDS }, (_, at) => `${agent}/${step}/${request}/${at}`);
    const decision = decisionsOf(agent)[step];
    return [...words, ...(decision ? [JSON.stringify(decision)] : [])].join(' ');
  }

  readonly respond = (body: ChatRequest): MockReply => {
    const { agent, step } = speakerOf(body);
    const request = this.requests(agent, step) + 1;
    this.counts.set(`${agent} ${step}`, request);
    const text = this.textOf(agent, step, request);
    return { text, delayMs: WORD_MS, toolCalls: stepsOf(agent)[step] };
  };
}
