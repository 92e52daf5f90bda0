import { Module } from '@nestjs/common';
import { KnowledgeModule, Parsers, TableCache, TableQueries } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { FileQueries } from './file-queries.js';
import { Intake } from './intake.js';
import { Reader } from './reader.js';

@Module({
  imports: [KnowledgeModule, RunsModule],
  controllers: [Intake, FileQueries],
  providers: [Reader, Parsers, TableCache, TableQueries],
})
class IntakeModule {}

export const service: Service = { module: IntakeModule };
