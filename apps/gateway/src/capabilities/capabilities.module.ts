import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { CapabilitiesResolver } from './capabilities.resolver.js';
import { ToolAccessResolver } from './tool-access.resolver.js';

@Module({ imports: [AccessModule], providers: [CapabilitiesResolver, ToolAccessResolver] })
export class CapabilitiesModule {}
