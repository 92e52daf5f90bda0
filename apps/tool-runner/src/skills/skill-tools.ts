import { Injectable } from '@nestjs/common';
import { SKILL_TOOL, type SkillMode, type ToolRequest, type ToolResult } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import type { JsonObject } from '@waggle/skills';
import type { Offer, ToolSource } from '../offer.js';
import { Catalogs, type Usable } from './catalog.js';
import { prepareInput } from './input.js';
import { builtinTool } from './modes/builtin-tool.js';
import { deterministic } from './modes/deterministic.js';
import { generated } from './modes/generated.js';
import { instructions } from './modes/instructions.js';
import type { Mode } from './modes/mode.js';
import { Programs } from './programs.js';

const MODES: Record<SkillMode, Mode> = {
  instructions,
  builtin_tool: builtinTool,
  deterministic,
  generated,
};

/** Skills as tools. There may be thousands, so they have a list of their own. */
@Injectable()
export class SkillTools implements ToolSource {
  constructor(
    private readonly catalogs: Catalogs,
    private readonly programs: Programs,
    private readonly settings: Settings,
  ) {}

  offers(): Promise<Offer[]> {
    return Promise.resolve([]);
  }

  async unlisted(workspaceId: string, tool: string): Promise<Offer | undefined> {
    if (!tool.startsWith(SKILL_TOOL)) return undefined;
    const usable = (await this.catalogs.of(workspaceId)).usable.get(tool);
    if (!usable) return undefined;
    return {
      listing: usable.listing,
      preview: async (given, call) => {
        const input = await this.inputFor(usable, given);
        if (!usable.tool) return undefined;
        // The skill's defaults are not among the arguments that the approver is shown.
        const plain = `${usable.tool.listing.name} ${JSON.stringify(input)}`;
        return (await usable.tool.preview(input, call)) ?? plain;
      },
      run: (given, call, signal) => this.run(usable, given, signal, call),
    };
  }

  async run(
    usable: Usable,
    given: JsonObject,
    signal: AbortSignal,
    call?: ToolRequest,
  ): Promise<ToolResult> {
    const { skill, tool } = usable;
    const { programs, settings } = this;
    const input = await this.inputFor(usable, given);
    return MODES[skill.mode]({ skill, tool, input, call, signal, programs, settings });
  }

  private inputFor(usable: Usable, given: JsonObject): Promise<JsonObject> {
    return prepareInput(usable, given, this.settings.WAGGLE_SKILL_CHECK_MS);
  }
}
