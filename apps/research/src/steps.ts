import {
  advanceTasks,
  filesOf,
  secureShare,
  STEP_CONTEXT,
  type AgentRun,
  type Kit,
  type Outcome,
} from '@waggle/agent';
import { narrowed, SKILL_TOOL, type Task, type ToolListing } from '@waggle/contracts';
import type { Amount } from '@waggle/ledger';
import { findingsFor } from './findings.js';
import { enter, questionOf, steeringOf } from './progress.js';
import { listed, sections, STEP_CONDUCT } from './prompts.js';
import { rulesFor, toolNamed, toolsAsText } from './step-tools.js';

/** The part of the budget that steps cannot spend, so that there is always a report. */
const REPORT_SHARE = 0.25;

export function reportShare({ owned: { run } }: AgentRun, times = 1): Amount {
  const part = (whole: number) => Math.floor(whole * REPORT_SHARE * times);
  return { tokens: part(run.cap.tokens), cost: part(run.cap.cost) };
}

function briefOf(agent: AgentRun, task: Task, inputs: Task[], skills: ToolListing[]): string {
  // The offline model looks up every word that it is given.
  if (agent.model.info.offline) return task.goal;
  const context = sections({
    [STEP_CONTEXT]: questionOf(agent),
    'The person has added': listed(steeringOf(agent)),
    'Findings of the steps before this one': findingsFor(inputs, agent.model),
  });
  // A run is offered the skills that the ends of its message are about.
  const given = sections({ 'Your skills': skills.length > 0 ? toolsAsText(skills) : '' });
  return [task.goal, context, STEP_CONDUCT, given].join('\n\n').trimEnd();
}

export async function work(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const { progress, services, state } = agent;
  const keep = reportShare(agent);
  const isFirst = progress.plan.every(({ status }) => status !== 'RUNNING');
  const busy = isFirst ? await secureShare(agent, keep) : undefined;
  if (busy) return busy;

  const wait = await advanceTasks(agent, {
    tasks: progress.plan,
    parallel: services.settings.WAGGLE_RESEARCH_PARALLEL_STEPS,
    brief(task, inputs) {
      const given = (task.tools ?? []).flatMap((name) => toolNamed(kit, name) ?? []);
      const only = given.flatMap(rulesFor);
      const skills = given.filter(({ name }) => name.startsWith(SKILL_TOOL));
      const searches = given.some(({ name }) => name === 'web_search');
      return {
        text: briefOf(agent, task, inputs, skills),
        warrant: narrowed(progress.queued.warrant, { only }),
        files: given.length > 0 ? filesOf(state) : undefined,
        searchFirst: searches ? progress.queued.searchFirst : undefined,
      };
    },
  });
  return wait ? { ...wait, keep } : enter(agent, { phase: 'EVALUATING' });
}
