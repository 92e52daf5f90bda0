import type { SkillMode } from '@waggle/contracts';
import { refusal } from '../bundles/paths.js';
import type { FrontMatter } from './front-matter.js';

/** What a skill's Markdown file says. Its paths are as they were written. */
export interface Contract {
  name: string;
  version?: string;
  description: string;
  trigger: string;
  mode: SkillMode;
  executor?: string;
  takesMessage: boolean;
  inputSchema?: string;
  outputSchema?: string;
  dataPaths: string[];
  answerRequirements: string[];
  body: string;
}

type Fields = FrontMatter['fields'];

export const SKILL_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;

/** The limit of standard SKILL.md folders. */
const MAX_PROSE_CHARS = 1024;
const NOTHING = /^(|~|-|null|none|n\/a|无)$/i;

const MODES: [RegExp, SkillMode][] = [
  [/^instruction/, 'instructions'],
  [/^built[_ -]?in[_ -]?tool$/, 'builtin_tool'],
  [/^deterministic/, 'deterministic'],
  [/^generated/, 'generated'],
];

export function textIn(fields: Fields, name: string): string | undefined {
  const text = [fields.get(name) ?? ''].flat().join('; ');
  return NOTHING.test(text) ? undefined : text;
}

function listIn(fields: Fields, name: string, separator: RegExp): string[] {
  return [fields.get(name) ?? []]
    .flat()
    .flatMap((item) => item.split(separator))
    .map((item) => item.trim())
    .filter((item) => !NOTHING.test(item));
}

export function dataPathsIn(fields: Fields): string[] {
  const listed = fields.get('data_paths');
  return listIn(fields, 'data_paths', Array.isArray(listed) ? /\n/ : /[;；,，\n]/);
}

function proseIn(fields: Fields, name: string): string {
  const text = (textIn(fields, name) ?? '').replace(/\s+/g, ' ');
  if (text.length <= MAX_PROSE_CHARS) return text;
  throw refusal(`${name} is longer than ${MAX_PROSE_CHARS} characters. Move detail to the body.`);
}

function modeIn(fields: Fields): SkillMode {
  const written = textIn(fields, 'execution_mode')?.toLowerCase();
  if (!written && !textIn(fields, 'executor')) return 'instructions';
  const mode = MODES.find(([pattern]) => pattern.test(written ?? ''))?.[1];
  if (mode) return mode;
  const fault = written ? `"${written}" is no execution_mode` : 'executor needs an execution_mode';
  throw refusal(`${fault}. Use instructions, builtin_tool, deterministic or generated.`);
}

export function checkName(name: string): void {
  if (SKILL_NAME.test(name)) return;
  throw refusal(
    `"${name.slice(0, 80)}" cannot be a skill's name. Use up to 64 letters, digits, "-", "_" and ".", such as price-lookup.`,
  );
}

/** `impliedName` is that of its file or folder. Fields that Waggle does not know are ignored. */
export function contractOf({ fields, body }: FrontMatter, impliedName: string): Contract {
  const name = (textIn(fields, 'name') ?? impliedName).normalize('NFC');
  checkName(name);
  const description = proseIn(fields, 'description');
  if (!description) throw refusal('description is missing. Say in a sentence what the skill does.');
  const mode = modeIn(fields);
  const executor = textIn(fields, 'executor');
  if (!executor && (mode === 'builtin_tool' || mode === 'deterministic')) {
    const wanted = mode === 'builtin_tool' ? 'a tool, such as read_file' : 'its script';
    throw refusal(`executor is missing. It names ${wanted}.`);
  }
  return {
    name,
    version: textIn(fields, 'version'),
    description,
    trigger: proseIn(fields, 'trigger'),
    mode,
    executor,
    takesMessage:
      mode !== 'instructions' && textIn(fields, 'argument_resolver')?.toLowerCase() === 'message',
    inputSchema: textIn(fields, 'input_schema'),
    outputSchema: textIn(fields, 'output_schema'),
    dataPaths: dataPathsIn(fields),
    answerRequirements: listIn(fields, 'answer_requirements', /[;；\n]/),
    body,
  };
}
