import { Injectable } from '@nestjs/common';
import { notFound } from '@waggle/contracts';
import { Database, isId, type Prisma } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { roleIn, type Caller, type WorkspaceRole } from '../caller.js';
import { ProfileContent } from './content.js';

export interface Profile {
  id: string;
  workspaceId: string;
  draft: ProfileContent;
  revision: number;
  published: number | null;
  archived: boolean;
}

export interface ProfileVersion {
  number: number;
  content: ProfileContent;
  fingerprint: string;
  publishedAt: Date;
}

export function profileOf({ draft, ...row }: Prisma.ProfileModel): Profile {
  return { ...row, draft: ProfileContent.parse(draft) };
}

export function versionOf(row: Prisma.ProfileVersionModel): ProfileVersion {
  const { number, fingerprint, publishedAt } = row;
  return { number, fingerprint, publishedAt, content: ProfileContent.parse(row) };
}

/** Reads profiles. Members see those that have been published, and admins the drafts too. */
@Injectable()
export class Profiles {
  private readonly published = new LRUCache<string, ProfileVersion, [string, number]>({
    max: 500,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: [profileId, number] }) => {
      const where = { profileId_number: { profileId, number } };
      const row = await this.database.prisma.profileVersion.findUnique({ where });
      return row ? versionOf(row) : undefined;
    },
  });

  constructor(private readonly database: Database) {}

  async get(caller: Caller, id: string, needed: WorkspaceRole = 'MEMBER'): Promise<Profile> {
    const row = isId(id) ? await this.database.prisma.profile.findUnique({ where: { id } }) : null;
    const isMember = caller.memberships.some(({ workspaceId }) => workspaceId === row?.workspaceId);
    if (!row || !isMember) throw notFound('profile');
    const role = roleIn(caller, row.workspaceId, needed);
    if (role !== 'ADMIN' && !row.published) throw notFound('profile');
    return profileOf(row);
  }

  /** Oldest first. */
  async list(caller: Caller, workspaceId: string, archived: boolean): Promise<Profile[]> {
    const isAdmin = roleIn(caller, workspaceId, 'MEMBER') === 'ADMIN';
    const rows = await this.database.prisma.profile.findMany({
      where: { workspaceId, archived, published: isAdmin ? undefined : { not: null } },
      orderBy: { id: 'asc' },
    });
    return rows.map(profileOf);
  }

  async version(profileId: string, number: number): Promise<ProfileVersion> {
    const context: [string, number] = [profileId, number];
    const version = await this.published.fetch(context.join(), { context });
    if (!version) throw notFound('version');
    return version;
  }

  /** Newest first. */
  async versionsBefore(
    profileId: string,
    before: number,
    limit: number,
  ): Promise<ProfileVersion[]> {
    const rows = await this.database.prisma.profileVersion.findMany({
      where: { profileId, number: { lt: before } },
      orderBy: { number: 'desc' },
      take: limit,
    });
    return rows.map(versionOf);
  }
}
