import type { DeclaredServer } from '@waggle/access';
import { checked } from '@waggle/contracts';
import { storable } from '@waggle/platform';
import { z } from 'zod';
import { Bundle } from '../bundles/bundle.js';
import { isLitter, refusal, type BundleLimits } from '../bundles/paths.js';
import { isZip, unzip } from '../bundles/unzip.js';
import { findSkills } from '../catalog/find-skills.js';
import type { FoundSkill } from '../catalog/skill.js';
import { agentsIn, type PluginAgent } from './agent-files.js';
import {
  foreignParts,
  isPluginLitter,
  jsonIn,
  MANIFEST,
  pathsIn,
  unwrapped,
  type Unused,
} from './layout.js';
import { serversIn } from './mcp-config.js';

const NAME = /^(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*$/;
const OTHER_PARTS = /^(agents|commands)\//;

const paths = z.union([z.string(), z.array(z.string())]);
const shown = (maxChars: number) =>
  z.union([z.string(), z.number()]).transform((text) => storable(String(text).slice(0, maxChars)));

const Manifest = z.looseObject({
  name: z.string().trim().toLowerCase().optional(),
  version: shown(100).optional(),
  description: shown(1000).default(''),
  skills: paths.optional(),
  agents: paths.optional(),
  mcpServers: z.union([paths, z.record(z.string(), z.unknown())]).optional(),
});
type Manifest = z.infer<typeof Manifest>;

export interface ReadPlugin {
  name: string;
  version?: string;
  description: string;
  bundle: Bundle;
  skillFolders: string[];
  skills: FoundSkill[];
  agents: PluginAgent[];
  servers: DeclaredServer[];
  unused: Unused[];
}

/** Hidden files stay out of a skill's sight: `.mcp.json` may hold a key. */
export function skillsIn(bundle: Bundle, folders: string[]): Promise<FoundSkill[]> {
  const files = folders
    .flatMap((folder) => bundle.at(folder))
    .filter(({ path }) => !isLitter(path) && !OTHER_PARTS.test(path));
  return findSkills(new Bundle(files));
}

async function serversOf(root: Bundle, { mcpServers = [] }: Manifest, unused: Unused[]) {
  const isInline = typeof mcpServers === 'object' && !Array.isArray(mcpServers);
  const named = isInline ? [] : pathsIn(root, 'mcpServers', mcpServers);
  const servers = isInline ? serversIn(MANIFEST, mcpServers, unused) : [];
  for (const file of new Set(['.mcp.json', ...named].flatMap((path) => root.at(path)))) {
    servers.push(...serversIn(file.path, await jsonIn(file), unused));
  }
  const names = new Set<string>();
  for (const { name } of servers.map(({ settings }) => settings)) {
    if (names.has(name)) throw refusal(`It has two MCP servers named ${name}.`);
    names.add(name);
  }
  return servers;
}

function nameOf({ name }: Manifest, folder: string): string {
  const implied = folder
    .toLowerCase()
    .replace(/\.zip$/, '')
    .replace(/[\s_.]+/g, '-');
  if (NAME.test(name ?? implied)) return name ?? implied;
  throw refusal(
    `A plugin's name has up to 64 letters, digits and single hyphens. Give one as "name" in ${MANIFEST}.`,
  );
}

/** Reads a zip in memory, and runs nothing of it. */
export async function readPlugin(
  fileName: string,
  bytes: Buffer,
  limits: BundleLimits,
): Promise<ReadPlugin> {
  if (!isZip(bytes)) throw refusal("This is not a zip. Give the plugin's folder, or a zip of it.");
  const { root, folder = fileName } = unwrapped(await unzip(bytes, limits, isPluginLitter));
  const manifestFile = root.file(MANIFEST);
  const manifest = checked(Manifest, manifestFile ? await jsonIn(manifestFile) : {});
  const unused = foreignParts(root, Object.keys(manifest));

  const isOneSkill = root.file('SKILL.md') && root.at('skills').length === 0;
  const skillFolders = [isOneSkill ? '' : 'skills', ...pathsIn(root, 'skills', manifest.skills)];
  const agentPaths = ['agents', ...pathsIn(root, 'agents', manifest.agents)];
  const agentFiles = agentPaths.flatMap((path) => root.at(path));
  const skills = await skillsIn(root, skillFolders);
  const agents = await agentsIn(agentFiles, unused);
  const servers = await serversOf(root, manifest, unused);
  if (skills.length + agents.length + servers.length === 0) {
    const reasons = unused.slice(0, 10).map(({ part, reason }) => ` ${part}: ${reason}`);
    throw refusal(
      `It has no skills/, agents/ or .mcp.json that Waggle can use.${reasons.join('')}`,
    );
  }
  const { version, description } = manifest;
  const parts = { skillFolders, skills, agents, servers, unused };
  return { name: nameOf(manifest, folder), version, description, bundle: root, ...parts };
}
