import { Module } from '@nestjs/common';
import type { Service } from '@waggle/platform';

@Module({})
class RouterModule {}

export const service: Service = { module: RouterModule };
