import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { isPassword, newPassword, plainPassword } from '../typed-text.js';

/** 32 MiB for each hash. A hash names its own cost, so this can rise later. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    scrypt(password, salt, KEY_BYTES, options, (error, key) => {
      if (error) reject(error);
      else resolve(key);
    });
  });
}

/** Gives `scrypt:N:r:p:SALT:KEY`, or throws if this is not fit to be a password. */
export async function hashPassword(typed: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await derive(newPassword(typed), salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt, key.toString('base64url')].join(':');
}

/** Takes as long without a hash as with one, so that timing does not tell who has an account. */
export async function verifyPassword(typed: string, hash?: string | null): Promise<boolean> {
  const password = plainPassword(typed);
  if (!isPassword(password)) return false;

  const [, N = COST.N, r = COST.r, p = COST.p, salt = '', key] = hash?.split(':') ?? [];
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}
