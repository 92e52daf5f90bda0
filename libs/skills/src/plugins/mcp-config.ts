import { readServer, type DeclaredServer } from '@waggle/access';
import { checked } from '@waggle/contracts';
import { z } from 'zod';
import { refusal } from '../bundles/paths.js';
import { isFault } from '../contract/parsed-files.js';
import type { Unused } from './layout.js';

/** The tool-runner puts the folder of the plugin's files in its place. */
export const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

const VARIABLE = /\$\{(?!CLAUDE_PLUGIN_ROOT\})([^{}:]*)(?::-([^{}]*))?\}/g;
const TYPES = /^(stdio|http|streamable[-_]?http)$/i;

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const texts = z.record(z.string(), text).default({});
const Entry = z.object({
  type: z.string().optional(),
  url: z.string().optional(),
  command: z.string().optional(),
  args: z.array(text).default([]),
  cwd: z.string().optional(),
  env: texts,
  headers: texts,
});

const Entries = z.record(z.string(), z.unknown());

/** A variable takes its default. None is ever read from Waggle's own environment. */
function expanded(written: string): { value: string; missing: string[] } {
  const missing: string[] = [];
  const value = written.replace(VARIABLE, (whole, name: string, otherwise?: string) => {
    if (otherwise === undefined) missing.push(name);
    return otherwise ?? whole;
  });
  return { value, missing };
}

function complete(written: string): string {
  const { value, missing } = expanded(written);
  if (missing.length === 0) return value;
  throw refusal(
    `Its address needs the variable ${missing.join(', ')}. Write the value into the file.`,
  );
}

function serverOf(written: string, given: unknown): DeclaredServer {
  const { type = 'http', url, command, args, cwd, env, headers } = checked(Entry, given);
  if (!TYPES.test(type)) throw refusal(`Waggle speaks stdio and streamable HTTP, not ${type}.`);
  if (cwd && ![PLUGIN_ROOT, '.'].includes(cwd.replace(/\/$/, ''))) {
    throw refusal("A server can only run in the plugin's own folder. Take cwd out.");
  }
  const settings = readServer({
    name: (written.match(/[a-z0-9]+(?:[_-][a-z0-9]+)*/gi) ?? []).join('-'),
    url: url && complete(url),
    command: command && complete(command),
    args: args.map(complete),
  });
  const secrets = Object.entries(url ? headers : env).map(([name, template]) => {
    const { value, missing } = expanded(template);
    return { name, value: missing.length > 0 ? undefined : value };
  });
  return { settings, secrets };
}

/** Reads `.mcp.json`, with or without `mcpServers` around its entries. */
export function serversIn(path: string, json: unknown, unused: Unused[]): DeclaredServer[] {
  const top = Entries.safeParse(json).data;
  const entries = Entries.safeParse(top?.mcpServers ?? top).data;
  if (!entries) throw refusal(`${path} must hold an object of servers by their names.`);
  return Object.entries(entries).flatMap(([name, given]) => {
    try {
      return [serverOf(name, given)];
    } catch (error) {
      if (!isFault(error)) throw error;
      unused.push({ part: `${path}: ${name}`, reason: error.message });
      return [];
    }
  });
}
