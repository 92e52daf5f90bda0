import type { Task } from '@waggle/contracts';

type Node = Pick<Task, 'name' | 'needs'>;

/** What is wrong with a graph, in words that let its author mend it. */
export function dagFaults(nodes: Node[], maxNodes: number): string[] {
  if (nodes.length > maxNodes) return [`There are ${nodes.length} tasks; the most is ${maxNodes}.`];

  const faults: string[] = [];
  const names = new Set<string>();
  for (const { name } of nodes) {
    if (names.has(name)) faults.push(`The name "${name}" is used twice.`);
    names.add(name);
  }
  for (const { name, needs } of nodes) {
    const unknown = needs.filter((need) => !names.has(need));
    faults.push(...unknown.map((need) => `"${name}" needs "${need}", which is not a task.`));
  }
  if (faults.length > 0) return faults;

  let blocked = nodes;
  for (let size = Infinity; blocked.length < size;) {
    size = blocked.length;
    const waiting = new Set(blocked.map(({ name }) => name));
    blocked = blocked.filter(({ needs }) => needs.some((need) => waiting.has(need)));
  }
  if (blocked.length === 0) return [];
  const listed = blocked.map(({ name }) => `"${name}"`).join(', ');
  return [`These tasks can never start, because their needs form a cycle: ${listed}.`];
}

export interface Schedule {
  start: Task[];
  /** Tasks that need one which did not complete, directly or through others. */
  skip: Task[];
  /** True once nothing is left after the skipping. */
  done: boolean;
}

/** What to do next in a valid graph. A task starts as soon as its own needs are met. */
export function schedule(tasks: Task[], parallel: number): Schedule {
  const named = (...statuses: Task['status'][]) =>
    new Set(tasks.filter(({ status }) => statuses.includes(status)).map(({ name }) => name));
  const pending = tasks.filter(({ status }) => status === 'PENDING');

  const unmet = named('FAILED', 'SKIPPED');
  for (const name of unmet) {
    for (const task of pending) if (task.needs.includes(name)) unmet.add(task.name);
  }
  const skip = pending.filter(({ name }) => unmet.has(name));

  const completed = named('COMPLETED');
  const running = named('RUNNING').size;
  const ready = pending.filter(({ needs }) => needs.every((need) => completed.has(need)));
  const start = ready.slice(0, Math.max(parallel - running, 0));
  return { start, skip, done: running === 0 && skip.length === pending.length };
}
