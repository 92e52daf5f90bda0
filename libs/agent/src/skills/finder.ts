import { z } from 'zod';
import { SERVICE_DOWN, type AgentRun } from '../agent-run.js';
import { ownTool } from '../tools/own-tool.js';
import type { AllowedSkills } from './shelf.js';

const FOUND = 5;

async function allowedSkills(agent: AgentRun): Promise<AllowedSkills | undefined> {
  const { owned, progress, services } = agent;
  const shelf = await services.tools.skills(owned.run.workspaceId);
  const authority = await services.policies.authority(owned.run, progress.queued.warrant.grants);
  return shelf?.allowedBy(authority);
}

export const findSkills = ownTool({
  name: 'find_skills',
  description: "Search the team's many other skills by keywords, if none on offer fits.",
  input: z.strictObject({ query: z.string().min(1) }),

  async advance({ query }, agent) {
    const allowed = await allowedSkills(agent);
    if (!allowed) return SERVICE_DOWN;
    const found = allowed
      .matching(query, FOUND)
      .map(({ name, tool: { description, parameters } }) => ({ name, description, parameters }));
    if (found.length === 0) {
      const text = `None of ${allowed.all.length} skills matches. Try other words, or another language.`;
      return { ok: true, text };
    }
    const lines = found.map((skill) => JSON.stringify(skill));
    return { ok: true, text: ['Best first. Call one through use_skill.', ...lines].join('\n') };
  },
});

export const SkillUse = z.strictObject({
  name: z.string().min(1),
  input: z.looseObject({}).optional().describe("Fits the skill's parameters."),
});

/** A call that is well formed becomes one of the skill's own tool before it gets here. */
export const useSkill = ownTool({
  name: 'use_skill',
  description: 'Call a skill that find_skills gave.',
  input: SkillUse,
  advance: () => Promise.reject(new Error('A call of use_skill was not resolved.')),
});
