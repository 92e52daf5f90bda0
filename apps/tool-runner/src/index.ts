import { Module } from '@nestjs/common';
import { KnowledgeModule } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { toolboxProviders } from './toolbox.js';

@Module({
  imports: [KnowledgeModule],
  providers: [...toolboxProviders],
})
class ToolRunnerModule {}

export const service: Service = { module: ToolRunnerModule };
