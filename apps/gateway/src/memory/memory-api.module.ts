import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { KnowledgeModule } from '@waggle/knowledge';
import { MemoryAccess } from './memory-access.js';
import { MemoryChangesResolver } from './memory-changes.resolver.js';
import { MemoryResolver } from './memory.resolver.js';
import { ProposalsResolver } from './proposals.resolver.js';

@Module({
  imports: [AccessModule, KnowledgeModule],
  providers: [MemoryAccess, MemoryResolver, MemoryChangesResolver, ProposalsResolver],
})
export class MemoryApiModule {}
