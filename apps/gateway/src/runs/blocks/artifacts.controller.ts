import { Controller, Get, Param, Res } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import { Artifacts } from '@waggle/knowledge';
import { Conversations } from '@waggle/runs';
import type { Response } from 'express';
import { sendDownload } from '../../files/download.js';
import { Allow, CurrentCaller } from '../../guard/decorators.js';
import { placeOf, RunAccess } from '../run-access.js';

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

    await sendDownload(response, artifact, await this.artifacts.open(artifact));
  }
}
