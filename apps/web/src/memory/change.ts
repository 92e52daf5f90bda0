import { CombinedGraphQLErrors } from '@apollo/client';
import { mutate, refresh } from '../api/client.js';
import type { MemoryEntryFragment } from '../generated/graphql.js';

/** Makes a change, and fetches what is on screen again, also when someone else's came first. */
export const change: typeof mutate = (mutation, variables) =>
  mutate(mutation, variables).finally(() =>
    refresh('MemoryEntries', 'MemoryEntry', 'MemoryRevisions', 'MemoryProposals'),
  );

/** The entry that a change has lost to. */
export function currentIn(error: unknown): MemoryEntryFragment | undefined {
  if (!CombinedGraphQLErrors.is(error)) return undefined;
  return error.errors[0]?.extensions?.current as MemoryEntryFragment | undefined;
}
