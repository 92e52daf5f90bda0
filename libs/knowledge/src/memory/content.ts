import { hash } from 'node:crypto';
import { checked, WaggleError } from '@waggle/contracts';
import { storable } from '@waggle/platform';
import { z } from 'zod';

export const MEMORY_KINDS = ['fact', 'decision', 'experience', 'follow_up'] as const;
export type MemoryKind = (typeof MEMORY_KINDS)[number];

/** What an entry says. Only a follow-up has an owner, a due date and can be done. */
export interface Content {
  kind: string;
  text: string;
  ownerId: string | null;
  dueOn: string | null;
  done: boolean;
}

const Given = z.object({
  kind: z.enum(MEMORY_KINDS),
  text: z.string(),
  ownerId: z.uuid().toLowerCase().nullish(),
  dueOn: z.iso.date('give a day of the calendar as YYYY-MM-DD').nullish(),
  done: z.boolean().nullish(),
});

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

/** The same words give the same content, whichever editor they were pasted from. */
export function readContent(given: unknown, maxChars: number): Content {
  const { kind, text: typed, ownerId = null, dueOn = null, done } = checked(Given, given);
  const text = storable(typed.replace(/\r\n?/g, '\n')).trim();
  if (!text) refuse('An entry needs a text.');
  if (text.length > maxChars) {
    refuse(`An entry can have ${maxChars} characters. Split it, or upload it as a file.`);
  }
  if (kind !== 'follow_up' && (ownerId || dueOn || done)) {
    refuse('Only a follow-up has an owner or a due date, or can be done.');
  }
  return { kind, text, ownerId, dueOn, done: done ?? false };
}

/** Fields that are undefined stay. What stops being a follow-up loses a follow-up's fields. */
export function patched(before: Content, patch: object): object {
  const changed = Object.fromEntries(Object.entries(patch).filter(([, to]) => to !== undefined));
  const staysFollowUp = (changed.kind ?? before.kind) === 'follow_up';
  return { ...(staysFollowUp ? before : { kind: before.kind, text: before.text }), ...changed };
}

export function hashOf({ kind, text, ownerId, dueOn, done }: Content): string {
  return hash('sha256', JSON.stringify([kind, text, ownerId, dueOn, done]));
}

/** An entry as a model reads it. */
export function describeEntry({ kind, text, dueOn, done }: Content, owner?: string): string {
  if (kind !== 'follow_up') return text;
  const facts = [done ? 'done' : 'open', owner && `owner ${owner}`, dueOn && `due ${dueOn}`];
  return `${text} (${facts.filter(Boolean).join(', ')})`;
}
