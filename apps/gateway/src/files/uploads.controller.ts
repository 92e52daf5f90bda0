import { Controller, Get, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import { roleIn, type Caller } from '@waggle/access';
import { Uploads } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import type { Request, Response } from 'express';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { sendDownload } from './download.js';
import { receiveFile } from './multipart.js';
import { VisibleFiles } from './visible-files.js';

@Controller()
export class UploadsController {
  constructor(
    private readonly uploads: Uploads,
    private readonly files: VisibleFiles,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Post('api/workspaces/:workspaceId/files')
  @HttpCode(200)
  async upload(
    @CurrentCaller() caller: Caller,
    @Param('workspaceId') workspaceId: string,
    @Req() request: Request,
  ): Promise<{ id: string }> {
    roleIn(caller, workspaceId, 'MEMBER');
    const { name, content } = await receiveFile(request, this.settings.WAGGLE_MAX_UPLOAD_BYTES);
    return { id: await this.uploads.store({ workspaceId, personId: caller.id }, name, content) };
  }

  @Allow('signedIn')
  @Get('api/files/:id')
  async download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res() response: Response,
  ): Promise<void> {
    const file = await this.files.get(caller, id);
    await sendDownload(response, file, await this.uploads.open(file));
  }
}
