import { Module } from '@nestjs/common';
import type { Service } from '@waggle/platform';

@Module({})
class GatewayModule {}

export const service: Service = { module: GatewayModule, servesHttp: true };
