import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import { Artifacts } from '@waggle/knowledge';
import { Conversations } from '@waggle/runs';
import type { Response } from 'express';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { placeOf, RunAccess } from '../run-access.js';

/** Whatever it holds, a browser saves it, and would run none of it if made to open it. */
export const INERT = {
  'Content-Type': 'application/octet-stream',
  'Content-Security-Policy': "sandbox; default-src 'none'",
  'Cache-Control': 'no-store',
};

@Controller()
export class ArtifactsController {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly conversations: Conversations,
    private readonly access: RunAccess,
  ) {}

  @Allow('signedIn')
  @Get('api/artifacts/:id')
  async download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Res() response: Response,
  ): Promise<void> {
    const artifact = await this.artifacts.get(id);
    const conversation = await this.conversations.get(artifact.conversationId);
    await this.access.check(caller, 'download', placeOf(conversation));

    const content = await this.artifacts.open(artifact);
    response.attachment(artifact.name).set({ ...INERT, 'Content-Length': String(artifact.bytes) });
    // A download that breaks off has nobody left to tell.
    await pipeline(content, response).catch(() => undefined);
  }
}
