import type { ToolResult } from '@waggle/contracts';
import { refusal, type ScriptLanguage, type Skill } from '@waggle/skills';
import { judgeOutput } from '../results.js';
import { programIn, programRequest, repairRequest, writerPrompt } from './generated-prompts.js';
import type { Mode } from './mode.js';

/** The first program, and one repair. */
const MAX_PROGRAMS = 2;

function languageFor({ executor = '' }: Skill): ScriptLanguage {
  return /^(javascript|js|node)|\.[cm]?js$/i.test(executor) ? 'javascript' : 'python';
}

/** This service calls no model: it hands the loop a question, and is called again with the answer. */
export const generated: Mode = async (occasion) => {
  const { skill, input, transformed, call, programs, settings } = occasion;
  if (!call) throw refusal('A model writes the program of this skill. Try it in a conversation.');
  const language = languageFor(skill);
  const ask = (verb: string, text: string): ToolResult => ({
    ok: false,
    text: `No program could be written for the skill ${skill.name}.`,
    question: {
      goal: `${verb} the program of the skill ${skill.name}`,
      system: writerPrompt(language),
      text,
    },
  });

  // A question is kept in the trace, where a file's rows would outlive the file.
  const standIns = transformed.map(
    ({ name, rows, columns }) =>
      [
        name,
        `(Here stands a list of ${rows.length} rows, from the columns ${JSON.stringify(columns)}.)`,
      ] as const,
  );
  const request = () => programRequest(skill, { ...input, ...Object.fromEntries(standIns) });

  const { answers = [] } = call;
  const reply = answers.at(-1);
  if (reply === undefined) return ask('Write', await request());

  const code = programIn(reply);
  const result = await programs.run(
    occasion,
    { language, code, input: JSON.stringify(input) },
    (ran) => judgeOutput(skill, ran, settings.WAGGLE_SKILL_CHECK_MS),
  );
  if (result.ok || answers.length >= MAX_PROGRAMS) return result;
  return ask('Repair', repairRequest(await request(), code, result));
};
