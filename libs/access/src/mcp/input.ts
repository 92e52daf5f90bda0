import { checked, SKILL_TOOL, WaggleError } from '@waggle/contracts';
import { z } from 'zod';

/** It starts the names of its tools, and two underscores end it there. */
const ServerName = z
  .string()
  .trim()
  .toLowerCase()
  .max(40)
  .regex(/^[a-z0-9]+([_-][a-z0-9]+)*$/, 'use letters and digits, with single - or _ between them')
  .refine((name) => !`${name}_`.startsWith(SKILL_TOOL), 'its tools would be named like skills');

const word = z
  .string()
  .max(4000)
  .regex(/^[^\0\p{Cs}]*$/u, 'it holds a character that no command can take');

const ServerUrl = z
  .string()
  .trim()
  .max(2000)
  .pipe(z.url({ protocol: /^https?$/, error: 'give a URL that starts with https:// or http://' }))
  .transform((text) => new URL(text))
  .refine((url) => !url.username && !url.password, 'put credentials in a header, not in the URL')
  .transform(({ href }) => href);

const ServerInput = z.object({
  name: ServerName,
  url: ServerUrl.nullish(),
  command: word.trim().min(1).nullish(),
  args: z.array(word).max(200).nullish(),
  privateNetwork: z.boolean().nullish(),
});

/** Where a server's secrets go. */
export interface Address {
  url: string | null;
  command: string | null;
  args: string[];
}

export interface ServerSettings extends Address {
  name: string;
  privateNetwork: boolean;
}

export function readServer(given: unknown): ServerSettings {
  const { name, url = null, command = null, args, privateNetwork } = checked(ServerInput, given);
  if (Boolean(url) === Boolean(command) || (url && args?.length)) {
    throw new WaggleError('BAD_USER_INPUT', 'Give either a URL, or a command with its arguments.');
  }
  return { name, url, command, args: args ?? [], privateNetwork: Boolean(url && privateNetwork) };
}

export function addressKey({ url, command, args }: Address): string {
  return JSON.stringify([url, command, args]);
}
