import { Controller } from '@nestjs/common';
import { GOVERNED_TOOLS } from '@waggle/agent';
import type { Grantable, RequestOf, SkillList } from '@waggle/contracts';
import { Answers, Blobs, Bus, unpack } from '@waggle/platform';

@Controller()
export class ToolsController {
  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
  ) {}

  @Answers('router.tools')
  async grantable(request: RequestOf<'router.tools'>): Promise<Grantable[]> {
    const tools = await this.bus.call('tools.list', request);
    const list = await unpack<SkillList>(this.blobs, await this.bus.call('skills.list', request));
    const catalog = [...tools, ...(list.skills ?? []).flatMap(({ tool }) => tool ?? [])];
    return [...catalog.map(({ name, names, risk }) => ({ name, names, risk })), ...GOVERNED_TOOLS];
  }
}
