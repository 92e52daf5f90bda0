import { filesOf, type AgentRun, type Kit, type Outcome } from '@waggle/agent';
import type { PlannedStep } from '@waggle/contracts';
import { planFaults } from '@waggle/runs';
import { z } from 'zod';
import { askFor, isPending } from './ask-for.js';
import { defaultPlan } from './default-plan.js';
import { enter, questionOf, steeringOf } from './progress.js';
import { APPROACHES, listed, PLAN, sections } from './prompts.js';
import { stepTools, toolsAsText } from './step-tools.js';

/** Models number their steps as readily as they name them. */
const id = z
  .union([z.string(), z.number()])
  .transform((given) => String(given).trim().toLowerCase());
const orNone = <Item>(items: Item[] | null | undefined) => items ?? [];

export const Steps = z
  .array(
    z.object({
      id,
      question: z.string(),
      tools: z.array(z.string()).nullish().transform(orNone),
      needs: z.array(id).nullish().transform(orNone),
    }),
  )
  .nullish()
  .transform(orNone);

const NOWHERE =
  'Research has nowhere to look: this agent can search neither files nor the web. Choose another agent.';

export function addSteps({ record }: AgentRun, steps: PlannedStep[]): void {
  for (const { id: name, question: goal, tools, needs } of steps) {
    const task = { name, goal, tools, needs, returns: [], status: 'PENDING' as const };
    record({ type: 'task.changed', task });
  }
}

function start(agent: AgentRun, steps: PlannedStep[]): undefined {
  addSteps(agent, steps);
  return enter(agent, { phase: 'WORKING' });
}

export async function plan(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const { queued, research } = agent.progress;
  const { WAGGLE_RESEARCH_STEPS: maxSteps, WAGGLE_APPROVAL_TTL_MS } = agent.services.settings;
  const offered = stepTools(kit);
  const tools = offered.map(({ name }) => name);
  const mustSearch = queued.searchFirst && tools.includes('web_search');

  const text = sections({
    Question: questionOf(agent),
    'The person has added': listed(steeringOf(agent)),
    Approach: APPROACHES[research?.intent ?? 'survey'],
    'Attached files': listed(filesOf(agent.state)?.map(({ name }) => JSON.stringify(name))),
    Tools: toolsAsText(offered),
    Limits: `At most ${maxSteps} steps.${mustSearch ? ' The person wants the web searched.' : ''}`,
  });
  const question = {
    key: 'plan',
    goal: 'Plan the research',
    purpose: 'fast',
    system: PLAN,
    text,
  } as const;
  const asked = await askFor(agent, question, z.object({ steps: Steps }), ({ steps }) => {
    const searches = steps.some((step) => step.tools.includes('web_search'));
    const unmet = mustSearch && !searches ? ['No step has web_search.'] : [];
    return [...planFaults(steps, { tools, maxSteps }), ...unmet];
  });
  if (isPending(asked)) return asked;

  // Without a language model to judge it, a question goes to search engines only when told to.
  const staysIn = agent.model.info.offline && !mustSearch;
  const usable = tools.filter((tool) => !(staysIn && tool === 'web_search'));
  const steps =
    'value' in asked ? asked.value.steps : defaultPlan(questionOf(agent), usable, maxSteps);
  if (steps.length === 0) return { status: 'FAILED', error: NOWHERE };
  if (!('value' in asked)) {
    enter(agent, { phase: 'PLANNING', planNote: 'error' in asked ? asked.error : asked.faults });
  }
  if (!queued.reviewPlan) return start(agent, steps);
  const review = { steps, tools, expiresAt: Date.now() + WAGGLE_APPROVAL_TTL_MS };
  return enter(agent, { phase: 'REVIEWING', review });
}

export function awaitReview(agent: AgentRun): Outcome {
  const { reviewed, research } = agent.progress;
  if (reviewed) return start(agent, reviewed);
  const forMs = (research?.review?.expiresAt ?? 0) - Date.now();
  if (forMs > 0) return { waitingFor: 'REVIEW', forMs };
  return {
    status: 'FAILED',
    error: 'Nobody reviewed the plan in time. Retry the run to plan again.',
  };
}
