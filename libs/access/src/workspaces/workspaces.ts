import { Injectable } from '@nestjs/common';
import { DEFAULT_JOB } from '@waggle/contracts';
import { Database, newId } from '@waggle/platform';
import type { Caller, Membership } from '../caller.js';
import { Invalidation } from '../invalidation.js';
import { newLabel } from '../typed-text.js';

@Injectable()
export class Workspaces {
  private first?: string;

  constructor(
    private readonly database: Database,
    private readonly invalidation: Invalidation,
  ) {}

  /** Undefined until a gateway has started once. From then on it needs no database call. */
  async firstId(): Promise<string | undefined> {
    const { workspace } = this.database.prisma;
    this.first ??= (await workspace.findUnique({ where: { first: true } }))?.id;
    return this.first;
  }

  /** The caller becomes its admin. */
  async create(caller: Caller, name: string): Promise<Membership> {
    const role = 'ADMIN';
    const workspace = await this.database.prisma.workspace.create({
      data: {
        id: newId(),
        name: newLabel(name),
        memberships: { create: { userId: caller.id, role } },
      },
    });
    this.invalidation.announce();
    return { workspaceId: workspace.id, workspaceName: workspace.name, role, jobs: [DEFAULT_JOB] };
  }
}
