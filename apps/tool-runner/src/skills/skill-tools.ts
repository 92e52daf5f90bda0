import { Injectable } from '@nestjs/common';
import {
  filesOf,
  SKILL_TOOL,
  type SkillMode,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import type { JsonObject } from '@waggle/skills';
import type { Offer, ToolSource } from '../offer.js';
import { Catalogs, type Usable } from './catalog.js';
import { prepareInput, type Prepared } from './input.js';
import { builtinTool } from './modes/builtin-tool.js';
import { deterministic } from './modes/deterministic.js';
import { generated } from './modes/generated.js';
import { instructions } from './modes/instructions.js';
import type { Mode } from './modes/mode.js';
import { Programs } from './programs.js';
import { rowFieldsFor } from './rows/parameters.js';
import { Transformer, Unfit, type Transformed } from './rows/transformer.js';

const MODES: Record<SkillMode, Mode> = {
  instructions,
  builtin_tool: builtinTool,
  deterministic,
  generated,
};

/** The queries are sources beside the output, and are shown ahead of what was made from them. */
function withRecords(result: ToolResult, transformed: Transformed[]): ToolResult {
  if (transformed.length === 0 || result.question) return result;
  const excerpts = [...(result.excerpts ?? []), ...transformed.map(({ source }) => source)];
  if (!result.ok) return { ...result, excerpts };
  const blocks = [...transformed.map(({ shown }) => shown), ...(result.blocks ?? [])];
  return { ...result, excerpts, blocks };
}

/** Skills as tools. There may be thousands, so they have a list of their own. */
@Injectable()
export class SkillTools implements ToolSource {
  constructor(
    private readonly catalogs: Catalogs,
    private readonly programs: Programs,
    private readonly transformer: Transformer,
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
        // Queries run only once the call is allowed.
        if (rowFieldsFor(usable.skill).length > 0) return undefined;
        const { input } = await this.inputFor(usable, given, new AbortController().signal, call);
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
    try {
      const { input, transformed } = await this.inputFor(usable, given, signal, call);
      const fileIds = filesOf(...transformed.map(({ source }) => source));
      const occasion = { skill, call, signal, fileIds, asked: JSON.stringify(given) };
      const mode = MODES[skill.mode];
      const result = await mode({ ...occasion, tool, input, transformed, programs, settings });
      return withRecords(result, transformed);
    } catch (error) {
      if (error instanceof Unfit) return error.result;
      throw error;
    }
  }

  private inputFor(
    usable: Usable,
    given: JsonObject,
    signal: AbortSignal,
    call?: ToolRequest,
  ): Promise<Prepared> {
    return prepareInput(usable, given, this.settings.WAGGLE_SKILL_CHECK_MS, (field, wish) =>
      this.transformer.fill({ skill: usable.skill, call, signal }, field, wish),
    );
  }
}
