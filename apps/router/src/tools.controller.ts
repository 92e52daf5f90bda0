import { Controller } from '@nestjs/common';
import { GOVERNED_TOOLS } from '@waggle/agent';
import type { Grantable, RequestOf } from '@waggle/contracts';
import { Answers, Bus } from '@waggle/platform';

@Controller()
export class ToolsController {
  constructor(private readonly bus: Bus) {}

  @Answers('router.tools')
  async grantable(request: RequestOf<'router.tools'>): Promise<Grantable[]> {
    const catalog = await this.bus.call('tools.list', request);
    return [...catalog.map(({ name, names, risk }) => ({ name, names, risk })), ...GOVERNED_TOOLS];
  }
}
