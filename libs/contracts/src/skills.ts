import type { ToolListing, ToolScope } from './tools.js';

export const SKILL_MODES = ['instructions', 'builtin_tool', 'deterministic', 'generated'] as const;
export type SkillMode = (typeof SKILL_MODES)[number];

/** Of two working skills with one name, that of the later origin holds. */
export const SKILL_ORIGINS = ['plugin', 'built_in', 'instance', 'workspace'] as const;
export type SkillOrigin = (typeof SKILL_ORIGINS)[number];

/** How a call of a skill can end, short of failing. */
export const SKILL_STATUSES = ['answer', 'partial', 'not_found', 'needs_input'] as const;
export type SkillStatus = (typeof SKILL_STATUSES)[number];

/** A model calls a skill as the tool with this before its name. */
export const SKILL_TOOL = 'skill_';

/** Ends the description of a skill whose input is the message. */
export const READS_MESSAGE = "Reads the user's message itself.";

/** A skill in a workspace's catalog. It has either a `tool` or an `error`. */
export interface SkillListing {
  name: string;
  description: string;
  trigger: string;
  origin: SkillOrigin;
  /** Of its contract, within its origin. */
  path: string;
  version?: string;
  mode?: SkillMode;
  /** Its input is the person's message, which the loop passes in place of a model's arguments. */
  takesMessage: boolean;
  /** The origin of a skill of the same name that this one hides. */
  replaces?: SkillOrigin;
  tool?: ToolListing;
  error?: string;
}

/** `skills` is missing if the caller already has this version. */
export interface SkillList {
  version: string;
  skills?: SkillListing[];
}

/** What a skill with `argument_resolver: message` is given. */
export interface SkillMessage {
  message: string;
  /** Oldest first. */
  history?: { role: 'user' | 'assistant'; content: string }[];
}

export interface SkillTrialRequest extends Pick<ToolScope, 'workspaceId'> {
  name: string;
  input: Record<string, unknown>;
}

/** What a model would be told of a call. */
export interface SkillTrial {
  ok: boolean;
  text: string;
  output?: string;
  ms: number;
}
