import type { ToolResult } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import type { Offer } from '../../offer.js';
import type { Prepared } from '../input.js';
import type { Occasion, Programs } from '../programs.js';

export interface SkillCall extends Occasion, Prepared {
  tool?: Offer;
  programs: Programs;
  settings: Settings;
}

/** How the skills of one `execution_mode` run. */
export type Mode = (call: SkillCall) => Promise<ToolResult>;
