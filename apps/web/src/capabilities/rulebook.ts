import type { CapabilitiesQuery } from '../generated/graphql.js';

export type Rulebook = CapabilitiesQuery['capabilities'];
export type Kind = 'jobs' | 'packs';

/** Stands in a URL for the name of what is being added. No name can be this. */
export const NEW = '_new';

export function packChoices({ packs }: Rulebook, except?: string) {
  return packs
    .filter(({ name }) => name !== except)
    .map(({ name, description }) => ({ value: name, label: name, about: description }));
}
