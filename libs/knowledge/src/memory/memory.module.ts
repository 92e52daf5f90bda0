import { Module } from '@nestjs/common';
import { MemoryDigests } from './digests.js';
import { MemoryEditor } from './editor.js';
import { MemoryEntries } from './entries.js';
import { MemorySearch } from './memory-search.js';
import { MemoryProposals } from './proposals.js';

const providers = [MemoryDigests, MemoryEditor, MemoryEntries, MemoryProposals, MemorySearch];

@Module({ providers, exports: providers })
export class MemoryModule {}
