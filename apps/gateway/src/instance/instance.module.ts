import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { HealthController } from './health.controller.js';
import { InstanceResolver } from './instance.resolver.js';

@Module({ imports: [AccessModule], controllers: [HealthController], providers: [InstanceResolver] })
export class InstanceModule {}
