import type { PlannedStep } from '@waggle/contracts';
import { dagFaults } from './dag.js';

const ID = /^[a-z0-9_]{1,40}$/;
const QUESTION_CHARS = 4000;

export interface PlanRules {
  /** The tools that a step may name. */
  tools: string[];
  maxSteps: number;
  /** The steps so far, which new ones may need. */
  earlier?: string[];
}

function stepFaults({ id, question, tools, needs }: PlannedStep, allowed: string[]): string[] {
  const step = `The step ${JSON.stringify(id.slice(0, 60))}`;
  const others = tools.filter((tool) => !allowed.includes(tool));
  return [
    !ID.test(id) && `${step} needs an id of up to 40 of a-z, 0-9 and _.`,
    !question.trim() && `${step} has no question.`,
    question.length > QUESTION_CHARS &&
      `${step} has a question of over ${QUESTION_CHARS} characters.`,
    others.length > 0 &&
      `${step} names tools that are unknown or forbidden here: ${others.join(', ')}. It can use ${allowed.join(', ') || 'none'}.`,
    tools.length + needs.length === 0 && `${step} has neither tools nor steps to draw on.`,
  ].filter((fault) => fault !== false);
}

/** What is wrong with the steps of a plan, in words that let a model or a person mend it. */
export function planFaults(steps: PlannedStep[], rules: PlanRules): string[] {
  const { tools, maxSteps, earlier = [] } = rules;
  if (steps.length > maxSteps) return [`There are ${steps.length} steps; the most is ${maxSteps}.`];
  if (steps.length + earlier.length === 0) return ['The plan has no steps.'];
  const nodes = [
    ...earlier.map((name) => ({ name, needs: [] })),
    ...steps.map(({ id, needs }) => ({ name: id, needs })),
  ];
  return [...steps.flatMap((step) => stepFaults(step, tools)), ...dagFaults(nodes, Infinity)];
}
