import { WaggleError } from '@waggle/contracts';

const USERNAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'·-]{0,63}$/u;
const PASSWORD = /^[^\p{Cc}\p{Cs}]{8,1024}$/u;
const LABEL = /^[^\p{Cc}\p{Cs}]{1,100}$/u;

function matching(pattern: RegExp, text: string, rule: string): string {
  if (!pattern.test(text)) throw new WaggleError('BAD_USER_INPUT', rule);
  return text;
}

/** Normalising a long run of accents takes quadratic time. Nothing that long is valid here. */
function normalised(typed: string, form: 'NFC' | 'NFKC'): string {
  return typed.length > 4096 ? '' : typed.normalize(form);
}

function singleSpaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Without the invisible characters that come along when text is pasted. */
function plainUsername(typed: string): string {
  return singleSpaced(normalised(typed.replace(/\p{Default_Ignorable_Code_Point}/gu, ''), 'NFKC'));
}

/** Equal for all the ways to type one username. Undefined for what cannot be a username. */
export function usernameKey(typed: string): string | undefined {
  const username = plainUsername(typed);
  return USERNAME.test(username) ? withoutCase(username) : undefined;
}

/** As `usernameKey`, for any part of a username. */
export function foldedUsername(typed: string): string {
  return withoutCase(plainUsername(typed));
}

/** The way through upper case joins letters with several lower cases, such as ß and ss. */
function withoutCase(username: string): string {
  return username.toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');
}

export function newUsername(typed: string): { username: string; usernameKey: string } {
  const username = matching(
    USERNAME,
    plainUsername(typed),
    "A username has 1 to 64 letters, digits, spaces or . _ @ + ' - and starts with a letter or digit.",
  );
  return { username, usernameKey: withoutCase(username) };
}

/** Keyboards differ in how they compose accents and widths, and phones add a space at the end. */
export function plainPassword(typed: string): string {
  return normalised(typed, 'NFKC').trim();
}

export function isPassword(plain: string): boolean {
  return PASSWORD.test(plain);
}

export function newPassword(typed: string): string {
  return matching(
    PASSWORD,
    plainPassword(typed),
    'A password has 8 to 1,024 characters, not counting spaces at its ends, and no control characters.',
  );
}

/** The name of a workspace or a token. */
export function newLabel(typed: string): string {
  return matching(
    LABEL,
    singleSpaced(normalised(typed, 'NFC')),
    'A name has 1 to 100 characters, and no control characters.',
  );
}
