import { posix } from 'node:path';

const MAX_NAME_CHARS = 200;

/** The name that a client gave, as one printable path segment that keeps its extension. */
export function uploadName(given: string): string {
  const last = given.split(/[/\\]/).at(-1) ?? '';
  const name = last
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ')
    .normalize()
    .trim();
  if (/^\.*$/.test(name)) return 'file';

  const characters = [...name];
  if (characters.length <= MAX_NAME_CHARS) return name;
  return [...characters.slice(0, MAX_NAME_CHARS - 21), '…', ...characters.slice(-20)].join('');
}

/** `notes.md`, then `notes (2).md`, and so on. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  const { name: stem, ext } = posix.parse(name);
  let candidate = name;
  for (let copy = 2; taken.has(candidate); copy++) candidate = `${stem} (${copy})${ext}`;
  return candidate;
}
