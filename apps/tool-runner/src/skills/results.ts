import { messageOf, SKILL_STATUSES, type SkillStatus, type ToolResult } from '@waggle/contracts';
import { isJsonObject, type Skill } from '@waggle/skills';
import type { SandboxResult } from '../sandbox/sandbox.js';
import { resultOf } from '../tools/sandbox-result.js';

/** Of what a failed program printed. */
const SHOWN_CHARS = 2000;

const MEANINGS: Record<SkillStatus, string> = {
  answer: 'The skill gave an answer.',
  partial: 'The skill gave a partial answer. Say what is missing.',
  not_found: 'The skill found nothing. Say so, and do not make an answer up.',
  needs_input: 'The skill needs more from the user. Ask them for it, and do not guess.',
};

/** These say something about the output, and are part of it only if its schema lists them. */
const ENVELOPE = ['status', 'message'];

export function requirementsOf({ answerRequirements }: Skill): string[] {
  if (answerRequirements.length === 0) return [];
  return ['Requirements for your answer:', ...answerRequirements.map((each) => `- ${each}`)];
}

function statusOf(output: unknown): SkillStatus {
  const said = isJsonObject(output) && output.status;
  return SKILL_STATUSES.find((status) => status === said) ?? 'answer';
}

function faultIn({ output: schema }: Skill, output: unknown, checkMs: number) {
  if (!isJsonObject(output) || schema?.json.additionalProperties !== false) {
    return schema?.faultIn(output, checkMs);
  }
  const listed = isJsonObject(schema.json.properties) ? schema.json.properties : {};
  const kept = Object.entries(output).filter(
    ([name]) => name in listed || !ENVELOPE.includes(name),
  );
  return schema.faultIn(Object.fromEntries(kept), checkMs);
}

function failure({ name }: Skill, ran: SandboxResult, fault = ''): ToolResult {
  const { text, excerpts } = resultOf(`Output of the skill ${name}`, {
    ...ran,
    stdout: ran.stdout.slice(0, SHOWN_CHARS).toWellFormed(),
    stderr: ran.stderr.slice(-SHOWN_CHARS).toWellFormed(),
    cut: false,
    written: [],
  });
  return { ok: false, text: `The skill's program failed. ${fault || text}`, excerpts };
}

/** What a program printed, as a result. It may hold files' content, and so becomes a source. */
export async function judgeOutput(
  skill: Skill,
  ran: SandboxResult,
  checkMs: number,
): Promise<ToolResult> {
  if (!('exitCode' in ran.ending) || ran.ending.exitCode !== 0) return failure(skill, ran);
  if (ran.cut) return failure(skill, ran, 'It printed more than WAGGLE_SKILL_OUTPUT_CHARS.');
  let output: unknown;
  try {
    output = JSON.parse(ran.stdout);
  } catch (error) {
    return failure(skill, ran, `It must print one JSON value, and no more (${messageOf(error)}).`);
  }

  const status = statusOf(output);
  const hasAnswer = status === 'answer' || status === 'partial';
  const fault = hasAnswer && (await faultIn(skill, output, checkMs));
  if (fault) return failure(skill, ran, `Its output does not fit output_schema (${fault}).`);
  return {
    ok: true,
    text: [MEANINGS[status], ...ran.notes, ...(hasAnswer ? requirementsOf(skill) : [])].join('\n'),
    // As it was printed, since parsing rounds long numbers.
    excerpts: [{ title: `Result of the skill ${skill.name}`, text: ran.stdout.trim() }],
  };
}
