import { checkArguments, parametersOf, SKILL_TOOL, type ToolResult } from '@waggle/contracts';
import {
  innerPath,
  isFault,
  languageOf,
  refusal,
  textOf,
  type BundleFile,
  type JsonObject,
  type Skill,
} from '@waggle/skills';
import { z } from 'zod';
import { isSecretPath } from '../../folder/secrets.js';
import { resultOf } from '../../tools/sandbox-result.js';
import { requirementsOf } from '../results.js';
import type { Mode, SkillCall } from './mode.js';

const LISTED_FILES = 100;
/** The most that a character takes in any encoding. */
const CHARACTER_BYTES = 4;

const input = z.object({
  file: z.string().optional().describe('Later: one of its files, to read.'),
  run: z.string().optional().describe('Later: one of its scripts, to run.'),
  args: z.array(z.string().refine((text) => !text.includes('\0'))).optional(),
});

const PARAMETERS = {
  plain: parametersOf(input.pick({})),
  withFiles: parametersOf(input.pick({ file: true })),
  withScripts: parametersOf(input),
};

function filesOf({ files }: Skill): BundleFile[] {
  return files.files.filter(({ path }) => !isSecretPath(path));
}

function hasScripts(skill: Skill): boolean {
  return filesOf(skill).some(({ path }) => languageOf(path));
}

export function instructionParameters(skill: Skill): JsonObject {
  if (hasScripts(skill)) return PARAMETERS.withScripts;
  return filesOf(skill).length > 0 ? PARAMETERS.withFiles : PARAMETERS.plain;
}

function fileList(skill: Skill): string {
  const paths = filesOf(skill).map(({ path }) => path);
  const rest = paths.length - LISTED_FILES;
  return paths.slice(0, LISTED_FILES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function need(skill: Skill, written: string): BundleFile {
  const file = skill.files.file(innerPath(written) ?? '');
  if (file && !isSecretPath(file.path)) return file;
  throw refusal(`The skill has no file ${written}. It has: ${fileList(skill) || 'none'}.`);
}

function activate(skill: Skill): ToolResult {
  const files = fileList(skill);
  const running = hasScripts(skill) ? ', or "run" and "args" to run a script' : '';
  const more = `Call the skill again with "file" to read one of its files${running}: ${files}`;
  const parts = [
    `Follow the instructions of the skill ${skill.name}:`,
    skill.body || skill.description,
    requirementsOf(skill).join('\n'),
    files && more,
  ];
  return { ok: true, text: parts.filter(Boolean).join('\n\n') };
}

async function read({ skill, settings }: SkillCall, written: string): Promise<ToolResult> {
  const file = need(skill, written);
  const limit = settings.WAGGLE_SKILL_OUTPUT_CHARS;
  const tooLong = refusal(`It is longer than ${limit} characters.`);
  try {
    if (file.size > limit * CHARACTER_BYTES) throw tooLong;
    const text = await textOf(file);
    if (text.length > limit) throw tooLong;
    return { ok: true, text: `${file.path}, of the skill ${skill.name}:\n\n${text}` };
  } catch (error) {
    throw isFault(error) ? refusal(`${file.path} cannot be read. ${error.message}`) : error;
  }
}

function runScript(occasion: SkillCall, written: string, args?: string[]): Promise<ToolResult> {
  const { path } = need(occasion.skill, written);
  const language = languageOf(path);
  if (!language) throw refusal('Only JavaScript and Python scripts can be run.');
  return occasion.programs.run(occasion, { language, path, args }, (ran) =>
    resultOf(`Output of ${path}`, ran),
  );
}

/** A prompt has only the description. A call gives the instructions, and later ones each file. */
export const instructions: Mode = async (occasion) => {
  const { skill } = occasion;
  const signature = { name: SKILL_TOOL + skill.name, parameters: instructionParameters(skill) };
  const { file, run, args } = checkArguments(signature, input, occasion.input);
  if (run) return runScript(occasion, run, args);
  return file ? read(occasion, file) : activate(skill);
};
