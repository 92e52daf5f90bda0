import { Injectable } from '@nestjs/common';
import { Database } from '@waggle/platform';

@Injectable()
export class Usernames {
  constructor(private readonly database: Database) {}

  /** Prisma makes one query of the look-ups for a whole page. */
  async of(id: string): Promise<string> {
    const { user } = this.database.prisma;
    return (await user.findUnique({ where: { id }, select: { username: true } }))?.username ?? '';
  }
}
