import { sizeOfText } from '../context/size.js';
import type { AllowedSkills, WorkingSkill } from './shelf.js';

/** What a run is about. */
export interface Topic {
  message: string;
  /** The message before it, which a follow-up such as "and in euros?" leans on. */
  before: string;
  /** The names of the skills that were called for that one. */
  used: string[];
}

export interface Room {
  count: number;
  tokens: number;
}

export interface Shortlist {
  skills: WorkingSkill[];
  /** Whether the team has skills that are not on it. */
  hasMore: boolean;
}

const sizes = new WeakMap<WorkingSkill, number>();

function tokensOf(skill: WorkingSkill): number {
  const { name, description, parameters } = skill.tool;
  const tokens =
    sizes.get(skill) ?? sizeOfText(JSON.stringify([name, description, parameters])).tokens;
  sizes.set(skill, tokens);
  return tokens;
}

function fitting(skills: WorkingSkill[], room: Room): WorkingSkill[] {
  const kept: WorkingSkill[] = [];
  let left = room.tokens;
  for (const skill of new Set(skills)) {
    if (kept.length === room.count || tokensOf(skill) > left) continue;
    left -= tokensOf(skill);
    kept.push(skill);
  }
  return kept;
}

/**
 * A team's few skills are all offered, in one order, so that providers' caches hit from message to
 * message. Of many, only the best matches are. A built-in skill always has to match clearly.
 */
export function shortlist(allowed: AllowedSkills, topic: Topic, room: Room): Shortlist {
  const used = topic.used.flatMap((name) => allowed.named(name) ?? []);
  const builtIn = allowed.builtInFor(topic.message);
  const { added } = allowed;
  if (added.length <= room.count) {
    const all = fitting([...added, ...builtIn, ...used], { ...room, count: Infinity });
    if (added.every((skill) => all.includes(skill))) return { skills: all, hasMore: false };
  }

  const best = (text: string) =>
    allowed
      .matching(text, room.count)
      .filter((skill) => skill.origin !== 'built_in' || builtIn.includes(skill));
  const kept = used.slice(0, Math.floor(room.count / 2));
  const ranked = [...kept, ...best(topic.message), ...best(topic.before)];
  return { skills: fitting(ranked, room), hasMore: true };
}
