import { judgeOutput } from '../results.js';
import type { Mode } from './mode.js';

export const deterministic: Mode = (occasion) => {
  const { skill, input, programs, settings } = occasion;
  if (!skill.script) throw new Error('A deterministic skill was read without its script.');
  return programs.run(occasion, { ...skill.script, input: JSON.stringify(input) }, (ran) =>
    judgeOutput(skill, ran, settings.WAGGLE_SKILL_CHECK_MS),
  );
};
