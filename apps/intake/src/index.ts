import { Module } from '@nestjs/common';
import type { Service } from '@waggle/platform';

@Module({})
class IntakeModule {}

export const service: Service = { module: IntakeModule };
