import { refusal } from '@waggle/skills';
import { requirementsOf } from '../results.js';
import type { Mode } from './mode.js';

export const builtinTool: Mode = async ({ skill, tool, input, call, signal }) => {
  if (!tool || !call) {
    throw refusal('This skill calls a tool, which takes a run. Try it in a conversation.');
  }
  const result = await tool.run(input, call, signal);
  if (!result.ok) return result;
  const instructions = skill.body ? ["The skill's instructions:", skill.body] : [];
  return { ...result, text: [result.text, ...instructions, ...requirementsOf(skill)].join('\n') };
};
