import { milliseconds, whole } from './setting.js';

export const memorySettings = {
  WAGGLE_MEMORY_ENTRY_CHARS: whole(10, 20_000).default(4000).describe('The text of one entry.'),
  WAGGLE_MEMORY_ENTRIES: whole(1, 1_000_000)
    .default(50_000)
    .describe('The entries of one workspace, not counting deleted ones.'),
  WAGGLE_MEMORY_PINNED_CHARS: whole(0, 100_000)
    .default(4000)
    .describe("The texts of a workspace's pinned entries together, which are in every prompt."),
  WAGGLE_MEMORY_PROPOSALS: whole(1, 10_000)
    .default(100)
    .describe('The proposals that may wait for one person in one workspace.'),
  WAGGLE_MEMORY_RESULTS: whole(1, 200)
    .default(10)
    .describe('The entries that one search_memory call returns.'),
  WAGGLE_MEMORY_INDEX_MB: whole(1, 65_536)
    .default(64)
    .describe('The search index of entries that one process keeps.'),
  WAGGLE_MEMORY_CACHE_MS: milliseconds()
    .default(60_000)
    .describe('How long pinned entries are cached if news of a change is lost.'),
};
