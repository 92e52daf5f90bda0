import { Injectable } from '@nestjs/common';
import { AuditReading, type AuditExcerpt, type Caller } from '@waggle/access';
import { Shares } from '../sharing/shares.js';
import type { AuditFilter } from './audit.types.js';

/** Joins the audit log with what has been shared. */
@Injectable()
export class Excerpts {
  constructor(
    private readonly reading: AuditReading,
    private readonly shares: Shares,
  ) {}

  open(
    caller: Caller,
    workspaceId: string | undefined,
    filter: AuditFilter,
  ): Promise<AuditExcerpt> {
    const visibleAmong = async (ids: string[]) =>
      workspaceId ? this.shares.visibleAmong(caller, workspaceId, ids) : new Set<string>();
    return this.reading.open({ caller, workspaceId, visibleAmong }, filter);
  }
}
