import { allPages, type Api } from '../api/api.js';
import { StepsDocument, type PrintedStepFragment as Step } from '../generated/graphql.js';
import { print } from '../output.js';
import { describeStep } from './describe.js';

export function stepsOf(api: Api, id: string): Promise<Step[]> {
  return allPages(async (after) => (await api.request(StepsDocument, { id, after })).run.steps);
}

export async function printSteps(api: Api, id: string): Promise<void> {
  const steps = await stepsOf(api, id);
  steps.forEach((step, index) => print(`${describeStep(step, index + 1)}\n`));
}
