import { Injectable } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { Database, isId, newId, type Prisma } from '@waggle/platform';
import { z } from 'zod';

export type AttachedFolder = Prisma.AttachedFolderModel;

export const FolderName = z
  .string()
  .trim()
  .normalize()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,59}$/u,
    'use up to 60 letters, digits, spaces or . _ - and start with a letter or digit',
  );

/** The folders of workspaces. Changes are made in a transaction that excludes all others. */
@Injectable()
export class AttachedFolders {
  constructor(private readonly database: Database) {}

  of(workspaceId: string, prisma: Prisma.TransactionClient = this.database.prisma) {
    return prisma.attachedFolder.findMany({ where: { workspaceId }, orderBy: { name: 'asc' } });
  }

  async attach(prisma: Prisma.TransactionClient, folder: Omit<AttachedFolder, 'id'>) {
    const twin = (await this.of(folder.workspaceId, prisma)).find(
      ({ name, path }) => name.toLowerCase() === folder.name.toLowerCase() || path === folder.path,
    );
    if (twin) {
      throw new WaggleError(
        'CONFLICT',
        `${twin.path} is attached as "${twin.name}". Choose another name and folder.`,
      );
    }
    return prisma.attachedFolder.create({ data: { id: newId(), ...folder } });
  }

  async detach(prisma: Prisma.TransactionClient, id: string): Promise<AttachedFolder> {
    const include = { commands: true };
    const folder = isId(id) && (await prisma.attachedFolder.findUnique({ where: { id }, include }));
    if (!folder) throw notFound('folder');
    if (folder.commands.length > 0) {
      const names = folder.commands.map(({ name }) => name).join(', ');
      throw new WaggleError(
        'CONFLICT',
        `Commands run in this folder: ${names}. Remove them first.`,
      );
    }
    return prisma.attachedFolder.delete({ where: { id } });
  }
}
