import type { ProfileContentFragment, ProfileContentInput } from '../generated/graphql.js';

export const TEXTS = ['identity', 'soul', 'agents', 'tools'] as const;
export const MAX_TEXT_CHARS = 20_000;

/** A profile's content as its form holds it. */
export function valuesOf(content: ProfileContentFragment) {
  const { name, description, job, model, skills, promptMode } = content;
  const { identity, soul, agents, tools } = content;
  return {
    ...{ name, description, job, promptMode, identity, soul, agents, tools },
    model: model ?? '',
    allSkills: skills === null,
    skills: skills?.join('\n') ?? '',
  };
}
export type ProfileValues = ReturnType<typeof valuesOf>;

export function contentOf(values: ProfileValues): ProfileContentInput {
  const { allSkills, skills, model, ...rest } = values;
  const listed = skills.split(/[\n,;，；、]/).map((name) => name.trim().replace(/^skill:\s*/i, ''));
  return { ...rest, model: model || null, skills: allSkills ? null : listed.filter(Boolean) };
}
