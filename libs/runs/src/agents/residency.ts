import type { Agent } from './agent.js';

export type Occupant = Pick<Agent, 'path' | 'resident' | 'activeAt' | 'pendingMail'> & {
  working: boolean;
};

/**
 * Who must leave so that one more agent has a slot, least recently active first. Nothing means that
 * no slot can be freed. The root, which is not among the agents, always holds one.
 */
export function evictionsFor(agents: Occupant[], slots: number): string[] | undefined {
  const residents = agents.filter(({ resident }) => resident);
  const excess = Math.max(residents.length + 2 - slots, 0);
  const idle = residents
    .filter(({ working, pendingMail }) => !working && pendingMail === 0)
    .sort((a, b) => a.activeAt - b.activeAt);
  return idle.length < excess ? undefined : idle.slice(0, excess).map(({ path }) => path);
}
