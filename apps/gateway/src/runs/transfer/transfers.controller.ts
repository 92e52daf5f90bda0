import { Controller, Get, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import { roleIn, type Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import type { Request, Response } from 'express';
import readBody from 'raw-body';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { formatRunFile, parseRunFile } from './run-file.js';
import { Transfers } from './transfers.js';

@Controller()
export class TransfersController {
  constructor(
    private readonly transfers: Transfers,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Get('api/runs/:id/export')
  async export(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res() response: Response,
  ): Promise<void> {
    const file = formatRunFile(await this.transfers.export(caller, id));
    response.attachment(`waggle-run-${id}.json`).set('Cache-Control', 'no-store').end(file);
  }

  @Allow('signedIn')
  @Post('api/workspaces/:workspaceId/runs')
  @HttpCode(200)
  async import(
    @CurrentCaller() caller: Caller,
    @Param('workspaceId') workspaceId: string,
    @Req() request: Request,
  ): Promise<{ id: string }> {
    roleIn(caller, workspaceId, 'MEMBER');
    const limit = this.settings.WAGGLE_MAX_IMPORT_BYTES;
    const options = { limit, length: request.headers['content-length'], encoding: 'utf-8' };
    const text = await readBody(request, options).catch((cause: unknown) => {
      const message = `The file did not arrive whole. It can have up to ${limit} bytes (WAGGLE_MAX_IMPORT_BYTES).`;
      throw new WaggleError('BAD_USER_INPUT', message, { cause });
    });
    return { id: await this.transfers.import(caller, workspaceId, parseRunFile(text)) };
  }
}
