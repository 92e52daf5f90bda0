import { consultant, secureShare, type AgentRun, type Kit, type Outcome } from '@waggle/agent';
import { covers } from '@waggle/ledger';
import { planFaults } from '@waggle/runs';
import { z } from 'zod';
import { askFor, isPending } from './ask-for.js';
import { findingsFor } from './findings.js';
import { addSteps, Steps } from './plan.js';
import { afresh, enter, questionOf, steeringOf } from './progress.js';
import { EVALUATE, listed, sections } from './prompts.js';
import { stepTools, toolsAsText } from './step-tools.js';
import { reportShare } from './steps.js';

const Evaluation = z.object({ missing: z.array(z.string()), steps: Steps });

/** A repair is begun only if the budget holds this many times the report's share. */
const ROOM_TO_REPAIR = 1.25;

export async function evaluate(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const { plan, research } = agent.progress;
  const { WAGGLE_RESEARCH_STEPS: maxSteps, WAGGLE_RESEARCH_REPAIRS } = agent.services.settings;
  const repairs = research?.repairs ?? 0;
  const room = reportShare(agent, ROOM_TO_REPAIR);
  const busy = await secureShare(agent, room);
  if (busy) return busy;
  const mayRepair = repairs < WAGGLE_RESEARCH_REPAIRS && covers(agent.available, room);

  const offered = stepTools(kit);
  const text = sections({
    Question: questionOf(agent),
    'The person has added': listed(steeringOf(agent)),
    Steps: findingsFor(plan, await consultant(agent, 'fast')),
    Tools: mayRepair ? toolsAsText(offered) : '',
    Limits: mayRepair ? `At most ${maxSteps} new steps, with new ids.` : 'No step can be added.',
  });
  const goal = 'Find what is missing';
  const question = {
    key: `evaluation ${repairs}`,
    goal,
    purpose: 'fast',
    system: EVALUATE,
    text,
  } as const;
  const rules = {
    tools: offered.map(({ name }) => name),
    maxSteps,
    earlier: plan.map(({ name }) => name),
  };
  const asked = await askFor(agent, question, Evaluation, ({ steps }) =>
    mayRepair ? planFaults(steps, rules) : [],
  );
  if (isPending(asked)) return asked;

  // Whatever the model says, a step that did not complete has not been met.
  const { missing = research?.missing ?? [], steps = [] } = 'value' in asked ? asked.value : {};
  const unmet = plan.filter(({ status }) => status !== 'COMPLETED');
  if (!mayRepair || unmet.length + steps.length === 0) {
    return enter(agent, { phase: 'WRITING', missing });
  }
  for (const task of unmet) agent.record({ type: 'task.changed', task: afresh(task) });
  addSteps(agent, steps);
  return enter(agent, { phase: 'WORKING', repairs: repairs + 1, missing });
}
