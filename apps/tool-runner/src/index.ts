import { Module } from '@nestjs/common';
import type { Service } from '@waggle/platform';

@Module({})
class ToolRunnerModule {}

export const service: Service = { module: ToolRunnerModule };
