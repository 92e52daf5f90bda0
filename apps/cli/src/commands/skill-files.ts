import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { SkillMode } from '@waggle/contracts';
import { parseSettings, readEnvironment, type Settings } from '@waggle/platform/settings';
import {
  instanceSkills,
  newSkill,
  readFolder,
  readSkill,
  refusal,
  skillsInUpload,
  skillsOnDisk,
  writeBundle,
  type FoundSkill,
} from '@waggle/skills';
import { print, printJson, progress } from '../output.js';
import { withFile } from '../terminal/local-files.js';
import { oneLine } from '../terminal/text.js';

export async function create(name: string, options: { mode: SkillMode; dir?: string }) {
  const settings = parseSettings(readEnvironment());
  const { entry, bundle } = await newSkill(name, options.mode, settings);
  const folder = join(options.dir ?? instanceSkills(settings), name);
  if ([folder, `${folder}.md`].some(existsSync)) throw refusal(`${folder} exists already.`);
  await withFile('write', folder, () => writeBundle(bundle, folder));
  progress('This copy of a built-in skill works as it is. Rewrite it, starting with:');
  print(join(folder, entry));
}

async function skillsAt(path: string, settings: Settings): Promise<FoundSkill[]> {
  const isFolder = (await stat(path)).isDirectory();
  if (!isFolder && !/\.md$/i.test(path)) {
    const packed = await skillsInUpload(basename(path), await readFile(path), settings);
    return Promise.all(packed.map(({ bundle, entry }) => readSkill(bundle, entry)));
  }
  const hostFolder = isFolder ? path : dirname(path);
  const folder = await readFolder(hostFolder, settings);
  const reading = { hostFolder };
  if (isFolder) return skillsOnDisk(folder, reading);
  return [await readSkill(folder.bundle, basename(path).normalize('NFC'), reading)];
}

function describe(skill: FoundSkill): string {
  if ('error' in skill) return `FAULT  ${skill.path}: ${oneLine(skill.error)}`;
  const tool = skill.mode === 'builtin_tool' ? `, if the workspace has ${skill.executor}` : '';
  return `ok     ${skill.path}: ${skill.name}, ${skill.mode}${tool}`;
}

function summary(skill: FoundSkill): object {
  if ('error' in skill) return skill;
  const { input, output, files, script, hostPaths, ...contract } = skill;
  return { ...contract, inputSchema: input?.json, outputSchema: output?.json };
}

export async function check(given: string | undefined, options: { json?: boolean }) {
  const settings = parseSettings(readEnvironment());
  const path = resolve(given ?? instanceSkills(settings));
  const skills = await withFile('read', path, () => skillsAt(path, settings));
  if (skills.length === 0) throw refusal(`There is no skill in ${path}.`);
  if (skills.some((skill) => 'error' in skill)) process.exitCode = 1;
  if (options.json) return printJson(skills.map(summary));
  for (const skill of skills) print(describe(skill));
}
