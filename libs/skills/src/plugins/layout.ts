import { messageOf } from '@waggle/contracts';
import { z } from 'zod';
import { foldersAbove, type Bundle, type BundleFile } from '../bundles/bundle.js';
import { innerPath, isLitter, refusal } from '../bundles/paths.js';
import { textOf } from '../contract/parsed-files.js';

export const MANIFEST = '.claude-plugin/plugin.json';
const MAX_JSON_BYTES = 256 * 1024;

/** A part of a plugin that has no effect here. */
export const Unused = z.object({ part: z.string(), reason: z.string() });
export type Unused = z.infer<typeof Unused>;

/** What Waggle does not run: where it lies by default, its field in the manifest, and its name. */
const FOREIGN = [
  ['hooks', 'hooks', 'hooks'],
  ['.lsp.json', 'lspServers', 'LSP servers'],
  ['commands', 'commands', 'slash commands'],
  ['output-styles', 'outputStyles', 'output styles'],
  ['monitors', 'monitors', 'monitors'],
  ['settings.json', 'settings', "a plugin's settings"],
] as const;

const KNOWN_FIELDS = new Set(
  `$schema name displayName version description author homepage repository license keywords
  category tags skills agents mcpServers`.split(/\s+/),
);
const NEEDED = new Set(['.claude-plugin', '.mcp.json', '.lsp.json', 'node_modules']);
const PARTS = ['.claude-plugin', '.mcp.json', 'skills', 'agents', ...FOREIGN.map(([path]) => path)];

/** Hidden files and leftovers, but for those of the layout and a server's own packages. */
export function isPluginLitter(path: string): boolean {
  return path.split('/').some((name) => !NEEDED.has(name) && isLitter(name));
}

/** A zip of a plugin's folder has that folder at its top. */
export function unwrapped(bundle: Bundle): { root: Bundle; folder?: string } {
  const top = foldersAbove(bundle.files[0]?.path ?? '').at(-1);
  if (!top || bundle.at(top).length < bundle.files.length) return { root: bundle };
  const root = bundle.within(top);
  const isPart = PARTS.includes(top) && !root.file(MANIFEST);
  return isPart ? { root: bundle } : { root, folder: top };
}

export async function jsonIn(file: BundleFile): Promise<unknown> {
  if (file.size > MAX_JSON_BYTES) throw refusal(`${file.path} is larger than 256 KB.`);
  try {
    return JSON.parse(await textOf(file));
  } catch (error) {
    throw refusal(`${file.path} is not valid JSON: ${messageOf(error)}`);
  }
}

/** The paths that a field of the manifest names. */
export function pathsIn(root: Bundle, field: string, written: string | string[] = []): string[] {
  return [written].flat().map((each) => {
    const path = innerPath(each.replace(/^\$\{CLAUDE_PLUGIN_ROOT\}/, '.'));
    if (path === undefined) throw refusal(`${MANIFEST}: ${field} leads out of the plugin.`);
    if (root.at(path).length > 0) return path;
    throw refusal(`${MANIFEST}: ${field} names ${each}, which the plugin does not hold.`);
  });
}

export function foreignParts(root: Bundle, fields: string[]): Unused[] {
  const inFiles = FOREIGN.filter(([path]) => root.at(path).length > 0).map(([part, , what]) => ({
    part,
    reason: `Waggle does not use ${what}.`,
  }));
  const inManifest = fields
    .filter((field) => !KNOWN_FIELDS.has(field))
    .map((field) => {
      const what = FOREIGN.find((each) => each[1] === field)?.[2] ?? 'this field';
      return { part: `${MANIFEST}: ${field}`, reason: `Waggle does not use ${what}.` };
    });
  return [...inFiles, ...inManifest];
}
