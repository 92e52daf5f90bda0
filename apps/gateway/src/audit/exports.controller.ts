import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { Audit, EXPORT_FORMATS, type Caller } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Excerpts } from './excerpts.js';

const TYPES = { jsonl: 'application/jsonl; charset=utf-8', csv: 'text/csv; charset=utf-8' };

const time = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'write 2027-01-31T09:00:00Z or 2027-01-31',
  )
  .transform((text) => new Date(text));

const Parameters = z
  .strictObject({
    format: z.enum(['jsonl', 'csv']),
    person: z.string(),
    action: z.string(),
    since: time,
    before: time,
    text: z.string(),
  })
  .partial();

function parseParameters(query: unknown): z.infer<typeof Parameters> {
  const { data, error } = Parameters.safeParse(query);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new WaggleError('BAD_USER_INPUT', `The parameters are wrong (${faults.join('; ')}).`);
}

@Controller()
export class AuditExportsController {
  constructor(
    private readonly excerpts: Excerpts,
    private readonly audit: Audit,
  ) {}

  @Allow('signedIn')
  @Get('api/audit')
  exportInstanceAudit(
    @CurrentCaller() caller: Caller,
    @Query() query: unknown,
    @Res() response: Response,
  ): Promise<void> {
    return this.send(caller, undefined, query, response);
  }

  @Allow('signedIn')
  @Get('api/workspaces/:workspaceId/audit')
  exportWorkspaceAudit(
    @CurrentCaller() caller: Caller,
    @Param('workspaceId') workspaceId: string,
    @Query() query: unknown,
    @Res() response: Response,
  ): Promise<void> {
    return this.send(caller, workspaceId, query, response);
  }

  private async send(
    caller: Caller,
    workspaceId: string | undefined,
    query: unknown,
    response: Response,
  ) {
    const { format = 'jsonl', ...filter } = parseParameters(query);
    const excerpt = await this.excerpts.open(caller, workspaceId, filter);
    const details = { whole: excerpt.whole, upTo: excerpt.head.seq };
    await this.audit.record({
      workspaceId,
      actorId: caller.id,
      action: 'audit.exported',
      subject: format,
      details,
    });

    response.attachment(`waggle-audit-${workspaceId ?? 'instance'}.${format}`);
    response.set({ 'Content-Type': TYPES[format], 'Cache-Control': 'no-store' });
    await pipeline(EXPORT_FORMATS[format](excerpt), response).catch(
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error; // The client has hung up.
      },
    );
  }
}
