import type { EventOf, Swarm } from '@waggle/contracts';
import type { OwnTool } from '../tools/own-tool.js';
import { MESH_TOOLS } from './mesh/tools.js';
import { STAR_TOOLS } from './star.js';

export function familyOf(swarm: Swarm | undefined): OwnTool[] {
  if (!swarm) return [];
  return swarm.mode === 'STAR' ? STAR_TOOLS : MESH_TOOLS;
}

/** What a model is told when it calls a swarm tool that its run does not have. */
export function otherFamily(
  tool: string,
  { swarm, parentId }: EventOf<'run.queued'>,
): string | undefined {
  if (![...STAR_TOOLS, ...MESH_TOOLS].some(({ name }) => name === tool)) return undefined;
  if (swarm) {
    const names = familyOf(swarm).map(({ name }) => name);
    return `${tool} is not available in ${swarm.mode.toLowerCase()} mode. Use ${names.join(', ')}.`;
  }
  return parentId
    ? `${tool} is not available to you, since you cannot delegate. Do the work yourself.`
    : `${tool} is not available while swarms are off. Do the work yourself. The person can switch on spawn_subagent with /swarm star, or agent_spawn with /swarm mesh.`;
}
