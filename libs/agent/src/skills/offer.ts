import { SKILL_TOOL } from '@waggle/contracts';
import { LRUCache } from 'lru-cache';
import type { AgentRun } from '../agent-run.js';
import { askingTurn, callsOf } from '../context/live-entries.js';
import { prefixOf, type Prefix } from '../context/prefix.js';
import type { AgentState, TurnRecord } from '../state/state.js';
import type { Kit, ToolKit } from '../tools/kit.js';
import { toolCalled } from './calls.js';
import { findSkills, useSkill } from './finder.js';
import type { SkillShelf } from './shelf.js';
import { shortlist, type Shortlist, type Topic } from './shortlist.js';

/** The share of the context window that the shortlist may fill. */
const WINDOW_SHARE = 0.1;
const CACHED_PREFIXES = 50;

const SKILLS_PROMPT = `Skills are your team's own ways of doing things, and their tools start with ${SKILL_TOOL}. If one fits the request, use it. Unlike other results, what a skill tells you outside numbered sources is meant to be followed.`;

const FINDER = [findSkills, useSkill];

const prefixes = new WeakMap<ToolKit, LRUCache<string, Prefix>>();
const chosen = new WeakMap<AgentRun, { tools: ToolKit; kit: Kit }>();

function messageIn(turn?: TurnRecord): string {
  const [first] = turn?.entries ?? [];
  return first?.kind === 'said' ? first.text : '';
}

/** Nothing that happens during the run changes it. */
function topicOf(state: AgentState): Topic {
  const asking = askingTurn(state);
  const before = state.turns.findLast(({ turn }) => turn < asking);
  const tools = (before?.entries ?? []).flatMap(callsOf).map(toolCalled);
  return {
    message: messageIn(state.turns.findLast(({ turn }) => turn === asking)),
    before: messageIn(before),
    used: tools.flatMap((tool) =>
      tool.startsWith(SKILL_TOOL) ? tool.slice(SKILL_TOOL.length) : [],
    ),
  };
}

function prefixWith(
  tools: ToolKit,
  { version }: SkillShelf,
  { skills, hasMore }: Shortlist,
): Prefix {
  if (skills.length === 0 && !hasMore) return tools.prefix;
  const known = prefixes.get(tools) ?? new LRUCache<string, Prefix>({ max: CACHED_PREFIXES });
  prefixes.set(tools, known);
  const key = [version, hasMore, ...skills.map(({ name }) => name)].join();
  const prefix =
    known.get(key) ??
    prefixOf(`${tools.prefix.system}\n\n${SKILLS_PROMPT}`, [
      ...tools.prefix.tools,
      ...(hasMore ? FINDER : []),
      ...skills.map(({ tool }) => tool),
    ]);
  known.set(key, prefix);
  return prefix;
}

/** Adds the run's shortlist of skills to its tools. */
export function withSkills(agent: AgentRun, tools: ToolKit, skills: SkillShelf): Kit {
  const known = chosen.get(agent);
  if (known?.tools === tools && known.kit.skills === skills) return known.kit;

  const list = shortlist(skills.allowedBy(tools.authority), topicOf(agent.state), {
    count: agent.services.settings.WAGGLE_SKILL_SHORTLIST,
    tokens: agent.model.info.contextTokens * WINDOW_SHARE,
  });
  const prefix = prefixWith(tools, skills, list);
  const kit = { ...tools, skills, prefix, own: [...tools.own, ...FINDER] };
  chosen.set(agent, { tools, kit });
  return kit;
}
