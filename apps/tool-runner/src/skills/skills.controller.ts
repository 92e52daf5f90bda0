import { Controller } from '@nestjs/common';
import {
  notFound,
  SKILL_TOOL,
  type ReplyOf,
  type RequestOf,
  type ToolResult,
} from '@waggle/contracts';
import { Answers, Blobs, Bus, pack, Settings } from '@waggle/platform';
import { isFault } from '@waggle/skills';
import { withReason } from '../toolbox.js';
import { Catalogs } from './catalog.js';
import { SkillTools } from './skill-tools.js';

@Controller()
export class SkillsController {
  constructor(
    private readonly catalogs: Catalogs,
    private readonly tools: SkillTools,
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly settings: Settings,
  ) {}

  @Answers('skills.list')
  async list({ workspaceId, known }: RequestOf<'skills.list'>): Promise<ReplyOf<'skills.list'>> {
    const { version, listings } = await this.catalogs.of(workspaceId);
    if (version === known) return { version };
    const skills = listings.map((skill) => ({
      ...skill,
      tool: skill.tool && withReason(skill.tool),
    }));
    return pack(this.bus, this.blobs, { version, skills });
  }

  @Answers('skills.try')
  async try({ workspaceId, name, input }: RequestOf<'skills.try'>): Promise<ReplyOf<'skills.try'>> {
    const { usable, listings } = await this.catalogs.of(workspaceId);
    const found = usable.get(SKILL_TOOL + name);
    if (!found) {
      const error = listings.find((skill) => skill.name === name)?.error;
      if (!error) throw notFound('skill');
      return { ok: false, text: error, ms: 0 };
    }

    const began = performance.now();
    const signal = AbortSignal.timeout(this.settings.WAGGLE_TOOL_TIMEOUT_MS);
    const result = await this.tools
      .run(found, input, signal)
      .catch((error: unknown): ToolResult => {
        if (!isFault(error)) throw error;
        return { ok: false, text: error.message };
      });
    const { ok, text, excerpts } = result;
    const ms = Math.round(performance.now() - began);
    return pack(this.bus, this.blobs, { ok, text, output: excerpts?.[0]?.text, ms });
  }
}
