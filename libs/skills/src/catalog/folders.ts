import { join } from 'node:path';
import type { SkillMode } from '@waggle/contracts';
import { packagePath, type Settings } from '@waggle/platform/settings';
import { Bundle, fileOf } from '../bundles/bundle.js';
import { readFolder, type DiskFolder } from '../bundles/disk.js';
import type { BundleLimits } from '../bundles/paths.js';
import type { NamedBundle } from '../bundles/stored-bundles.js';
import { checkName } from '../contract/contract.js';
import { textOf } from '../contract/parsed-files.js';
import { findSkills } from './find-skills.js';
import type { FoundSkill, Reading } from './skill.js';

export const BUILT_IN_SKILLS = packagePath('skills');

/** The contract of the built-in skill that a new one of each mode is a copy of. */
const MODELS: Record<SkillMode, [folder: string, entry: string]> = {
  instructions: ['meeting-notes', 'SKILL.md'],
  builtin_tool: ['check-claim', 'check-claim.md'],
  deterministic: ['convert-units', 'convert-units.md'],
  generated: ['date-math', 'date-math.md'],
};

export function instanceSkills({ WAGGLE_SKILLS_DIR, WAGGLE_DATA_DIR }: Settings): string {
  return WAGGLE_SKILLS_DIR ?? join(WAGGLE_DATA_DIR, 'skills');
}

/** What could not be listed counts as a broken skill, so that it is seen. */
export async function skillsOnDisk(folder: DiskFolder, reading: Reading): Promise<FoundSkill[]> {
  const unread = folder.leftOut.map((each) => ({ ...each, name: each.path, description: '' }));
  return [...(await findSkills(folder.bundle, reading)), ...unread];
}

/** A working skill of this mode, to be rewritten. */
export async function newSkill(
  name: string,
  mode: SkillMode,
  limits: BundleLimits,
): Promise<NamedBundle> {
  checkName(name);
  const [model, entry] = MODELS[mode];
  const renamed = (text: string) => text.replaceAll(model, name);
  const { bundle } = await readFolder(join(BUILT_IN_SKILLS, model), limits);
  const files = bundle.files.map(async (file) =>
    fileOf(renamed(file.path), renamed(await textOf(file))),
  );
  return { name, entry: renamed(entry), bundle: new Bundle(await Promise.all(files)) };
}
