import { WaggleError } from '@waggle/contracts';
import { newId, type Prisma } from '@waggle/platform';
import type { Change } from '../changes.js';
import { newUsername } from '../typed-text.js';
import { hashPassword } from './passwords.js';

export interface Typed {
  username: string;
  password: string;
}

export interface Credentials {
  username: string;
  usernameKey: string;
  passwordHash: string;
}

/** Hashing is slow, so call this before taking a lock. */
export async function newCredentials({ username, password }: Typed): Promise<Credentials> {
  return { ...newUsername(username), passwordHash: await hashPassword(password) };
}

/** Holds only within `Changes.ofAccounts`. */
export async function checkFree(
  prisma: Prisma.TransactionClient,
  { usernameKey }: Credentials,
  forId?: string,
): Promise<void> {
  const holder = await prisma.user.findUnique({ where: { usernameKey } });
  if (!holder || holder.id === forId) return;
  throw new WaggleError('CONFLICT', 'This username is taken. Choose another, or sign in.');
}

/** Gives its id. */
export async function createAccount(change: Change, credentials: Credentials): Promise<string> {
  await checkFree(change.prisma, credentials);
  const { id } = await change.prisma.user.create({ data: { id: newId(), ...credentials } });
  change.audit({ actorId: id, action: 'account.created', subject: credentials.username });
  return id;
}
