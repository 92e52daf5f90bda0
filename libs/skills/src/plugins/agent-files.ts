import { posix } from 'node:path';
import { ProfileContent } from '@waggle/access';
import { checked, DEFAULT_JOB } from '@waggle/contracts';
import type { BundleFile } from '../bundles/bundle.js';
import { refusal } from '../bundles/paths.js';
import { textIn } from '../contract/contract.js';
import { frontMatterOf, isFault } from '../contract/parsed-files.js';
import type { Unused } from './layout.js';

const DESCRIPTION_CHARS = 500;
const USED_FIELDS = ['name', 'description', 'job'];

async function profileIn(file: BundleFile, unused: Unused[]): Promise<ProfileContent> {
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
      "These fields are not applied. An agent's job and profile set its tools and model.";
    unused.push({ part: `${file.path}: ${others.join(', ')}`, reason });
  }
  return content;
}

/** Each Markdown file as a profile. One that cannot be read harms no other. */
export async function agentsIn(files: BundleFile[], unused: Unused[]): Promise<ProfileContent[]> {
  const byName = new Map<string, ProfileContent>();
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
