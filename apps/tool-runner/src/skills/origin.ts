import type { SkillOrigin } from '@waggle/contracts';
import type { FoundSkill } from '@waggle/skills';

export interface Held {
  /** Changes whenever the skills do, and is equal in workspaces that have the same. */
  stamp: string;
  skills: FoundSkill[];
  /** What else packs grant them by, such as `plugin:NAME`. */
  names?: string[];
}

/**
 * A place that skills come from. It is asked for each call of a skill, so it keeps what is slow to
 * read, and publishes `TOOLS_CHANGED` when its answer changes.
 */
export interface Origin {
  readonly kind: SkillOrigin;
  /** One entry for each group of skills that is granted together. */
  held(workspaceId: string): Promise<Held[]>;
}
