import type { Prisma } from '@waggle/platform';
import type { Change } from '../changes.js';

/** The Prisma filter for invitations that still work. One that is used up or revoked is deleted. */
export function unexpired() {
  return { expiresAt: { gt: new Date() } };
}

/** Needs the lock of their workspaces. Says how many there were. */
export async function revokeInvitations(
  { prisma, audit }: Change,
  which: Prisma.InvitationWhereInput,
): Promise<number> {
  const open = await prisma.invitation.findMany({ where: { ...which, ...unexpired() } });
  await prisma.invitation.deleteMany({ where: which });
  for (const { id, workspaceId, note } of open) {
    const details = { invitationId: id };
    audit({ workspaceId, action: 'invitation.revoked', subject: note ?? '', details });
  }
  return open.length;
}
