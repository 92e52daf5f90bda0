import type { Authority } from '@waggle/access';
import type { Grantable, ToolListing } from '@waggle/contracts';
import { LRUCache } from 'lru-cache';
import type { AgentRun } from '../agent-run.js';
import { prefixOf, type Prefix } from '../context/prefix.js';
import { profilePrompt } from '../context/profile-prompt.js';
import { pinnedFor, withPinned } from '../memory/pinned-prompt.js';
import { ROOT_PROMPT, TASK_PROMPT } from '../prompts.js';
import { withSkills } from '../skills/offer.js';
import type { SkillShelf } from '../skills/shelf.js';
import { familyOf } from '../swarm/families.js';
import { MESH_TOOLS } from '../swarm/mesh/tools.js';
import { STAR_TOOLS } from '../swarm/star.js';
import { deepResearch } from './deep-research.js';
import { withinLimit } from './overflow.js';
import type { OwnTool } from './own-tool.js';
import { readResult } from './read-result.js';
import { runTasks } from './run-tasks.js';
import { submitResult } from './submit-result.js';

const CACHED_KITS = 100;

/** The loop's own tools that need a grant. The others only reach the run's own journal. */
export const GOVERNED_TOOLS: Grantable[] = [
  runTasks,
  deepResearch,
  ...STAR_TOOLS,
  ...MESH_TOOLS,
].map(({ name }) => ({
  name,
  names: [`tool:${name}`],
  risk: 'read',
}));

/** The tools of one run, as of now. Its model is offered those that its authority allows. */
export interface Kit {
  authority: Authority;
  /** All that the workspace has. */
  catalog: ToolListing[];
  skills: SkillShelf;
  own: OwnTool[];
  prefix: Prefix;
}

/** The part that does not depend on the message, which many runs share. */
export type ToolKit = Omit<Kit, 'skills'>;

const kits = new WeakMap<ToolListing[], LRUCache<string, ToolKit>>();

export function namesOf(own: OwnTool): string[] | undefined {
  return GOVERNED_TOOLS.find(({ name }) => name === own.name)?.names;
}

function ownToolsOf({ progress, services }: AgentRun): OwnTool[] {
  const { parentId, mode, returns, swarm, warrant } = progress.queued;
  // An agent that was given no tools has no results to read on in.
  const own = warrant.grants.some(({ only }) => only?.length === 0) ? [] : [readResult];
  if (returns?.length) own.push(submitResult);
  if (!parentId && !mode) {
    if (!swarm && services.settings.WAGGLE_MAX_TASKS > 0) own.push(runTasks);
    own.push(deepResearch);
  }
  return [...own, ...familyOf(swarm)];
}

async function systemPrompt({ progress, services, model }: AgentRun): Promise<string> {
  const { parentId, warrant } = progress.queued;
  const base = parentId ? TASK_PROMPT : ROOT_PROMPT;
  if (!warrant.profile) return base;
  const { content } = await services.profiles.version(warrant.profile.id, warrant.profile.version);
  return profilePrompt(base, content, model.info.contextTokens);
}

/** Gives nothing while no tool-runner can say what it offers. */
export async function kitFor(agent: AgentRun): Promise<Kit | undefined> {
  const [tools, skills] = await Promise.all([
    toolKitFor(agent),
    agent.services.tools.skills(agent.owned.run.workspaceId),
  ]);
  const limit = agent.services.settings.WAGGLE_PROMPT_TOOLS;
  return tools && skills && withinLimit(withSkills(agent, tools, skills), limit);
}

async function toolKitFor(agent: AgentRun): Promise<ToolKit | undefined> {
  const { owned, progress, services, model } = agent;
  const { parentId, warrant } = progress.queued;
  const catalog = await services.tools.list(owned.run.workspaceId);
  if (!catalog) return undefined;
  const authority = await services.policies.authority(owned.run, warrant.grants);
  const own = ownToolsOf(agent);
  const pinned = await pinnedFor(agent, authority);

  const variants = kits.get(catalog) ?? new LRUCache<string, ToolKit>({ max: CACHED_KITS });
  kits.set(catalog, variants);
  const prompt = [Boolean(parentId), warrant.profile?.fingerprint, model.info.contextTokens];
  const variant = [authority.hash, pinned?.hash, ...prompt, ...own.map(({ name }) => name)].join();
  const known = variants.get(variant);
  if (known) return known;

  const allows = (names?: string[]) => !names || authority.rule(names).allowed;
  const offered = [
    ...catalog.filter(({ names }) => allows(names)),
    ...own.filter((tool) => allows(namesOf(tool))),
  ];
  const system = withPinned(await systemPrompt(agent), pinned, model.info.contextTokens);
  const kit = { authority, catalog, own, prefix: prefixOf(system, offered) };
  variants.set(variant, kit);
  return kit;
}
