import type { ResearchPhase, RunEventsSubscription } from '../generated/graphql.js';

type Advanced = Extract<RunEventsSubscription['runEvents'], { __typename: 'ResearchAdvanced' }>;

const PHASES: Partial<Record<ResearchPhase, string>> = {
  CLASSIFYING: 'Understanding the question',
  PLANNING: 'Planning the research',
  WORKING: 'Working through the plan',
  EVALUATING: 'Looking for what is missing',
  WRITING: 'Writing the report',
  CHECKING: 'Checking the claims',
  ASKED_BACK: 'Research asks back. Your next message in this conversation goes on with it',
};

export function describeAdvance(event: Advanced): string[] {
  const { phase, planNote, missing, repairs, rewritten } = event;
  if (planNote) return [`Using the default plan: ${planNote}`];
  return [
    ...(missing ?? []).map((gap) => `Missing: ${gap}`),
    repairs ? `Repair, round ${repairs}` : PHASES[phase],
    rewritten ? `Unsupported claims that were rewritten: ${rewritten}` : undefined,
  ].filter((line) => line !== undefined);
}
