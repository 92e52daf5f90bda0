import { posix } from 'node:path';
import { ProfileContent } from '@waggle/access';
import { checked, DEFAULT_JOB, type Narrowing } from '@waggle/contracts';
import type { BundleFile } from '../bundles/bundle.js';
import { refusal } from '../bundles/paths.js';
import { textIn } from '../contract/contract.js';
import { frontMatterOf, isFault } from '../contract/parsed-files.js';
import { narrowingOf, TOOL_FIELDS } from './agent-tools.js';
import type { Unused } from './layout.js';

const DESCRIPTION_CHARS = 500;
const USED_FIELDS = ['name', 'description', 'job', ...TOOL_FIELDS];

export type PluginAgent = ProfileContent & { narrowing: Narrowing };

async function profileIn(file: BundleFile, unused: Unused[]): Promise<PluginAgent> {
  const { fields, body } = await frontMatterOf(file);
  if (!body) throw refusal('It has no instructions below its fields.');
  const content = checked(ProfileContent, {
    name: textIn(fields, 'name') ?? posix.basename(file.path).replace(/\.md$/i, ''),
    description: [...(textIn(fields, 'description') ?? '')].slice(0, DESCRIPTION_CHARS).join(''),
    job: textIn(fields, 'job') ?? DEFAULT_JOB,
    promptMode: 'APPEND',
    identity: '',
    soul: '',
    agents: body,
    tools: '',
  });
  const others = [...fields.keys()].filter((name) => !USED_FIELDS.includes(name));
  if (others.length > 0) {
    const reason =
      "These fields are not applied. An admin sets an agent's model and skills in its profile.";
    unused.push({ part: `${file.path}: ${others.join(', ')}`, reason });
  }
  const { narrowing, unknown } = narrowingOf({ fields, body });
  if (unknown.length > 0) {
    const reason =
      'Waggle has no such tool, or cannot grant a part of one, so the agent goes without.';
    unused.push({ part: `${file.path}: ${unknown.join(', ')}`, reason });
  }
  return { ...content, narrowing };
}

/** Each Markdown file as a profile. One that cannot be read harms no other. */
export async function agentsIn(files: BundleFile[], unused: Unused[]): Promise<PluginAgent[]> {
  const byName = new Map<string, PluginAgent>();
  for (const file of new Set(files)) {
    if (!/\.md$/i.test(file.path) || /(^|\/)readme\.md$/i.test(file.path)) continue;
    try {
      const content = await profileIn(file, unused);
      const key = content.name.normalize('NFKC').toLowerCase();
      if (byName.has(key)) throw refusal(`Another of its agents is named ${content.name}.`);
      byName.set(key, content);
    } catch (error) {
      if (!isFault(error)) throw error;
      unused.push({ part: file.path, reason: error.message });
    }
  }
  return [...byName.values()];
}
