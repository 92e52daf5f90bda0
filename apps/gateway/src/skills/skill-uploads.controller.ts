import { buffer } from 'node:stream/consumers';
import { Controller, HttpCode, Param, Post, Req } from '@nestjs/common';
import { roleIn, type Caller } from '@waggle/access';
import { Settings } from '@waggle/platform';
import { WorkspaceSkills } from '@waggle/skills';
import type { Request } from 'express';
import { receiveFile } from '../files/multipart.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';

@Controller()
export class SkillUploadsController {
  constructor(
    private readonly skills: WorkspaceSkills,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Post('api/workspaces/:workspaceId/skills')
  @HttpCode(200)
  async upload(
    @CurrentCaller() caller: Caller,
    @Param('workspaceId') workspaceId: string,
    @Req() request: Request,
  ): Promise<{ names: string[] }> {
    roleIn(caller, workspaceId, 'ADMIN');
    const limit = 'WAGGLE_BUNDLE_MAX_BYTES';
    const { name, content } = await receiveFile(request, this.settings[limit], limit);
    const file = { name, bytes: await buffer(content), replace: request.query.replace === 'true' };
    return { names: await this.skills.upload(caller, workspaceId, file) };
  }
}
