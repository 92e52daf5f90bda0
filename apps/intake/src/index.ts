import { Module } from '@nestjs/common';
import { KnowledgeModule, Parsers } from '@waggle/knowledge';
import type { Service } from '@waggle/platform';
import { RunsModule } from '@waggle/runs';
import { Intake } from './intake.js';
import { Reader } from './reader.js';

@Module({
  imports: [KnowledgeModule, RunsModule],
  controllers: [Intake],
  providers: [Reader, Parsers],
})
class IntakeModule {}

export const service: Service = { module: IntakeModule };
