export { describeEntry, MEMORY_KINDS, type MemoryKind } from './content.js';
export { MemoryDigests, type Pinned } from './digests.js';
export { MemoryEditor, type MemoryAction, type MemoryChange } from './editor.js';
export { MemoryEntries, type MemoryEntry, type MemoryFilter } from './entries.js';
export { MemorySearch } from './memory-search.js';
export { MemoryProposals, type MemoryProposal } from './proposals.js';
