import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { StoredWebModule } from '@waggle/search';
import { WebSetup } from './web-setup.js';
import { WebResolver } from './web.resolver.js';

@Module({ imports: [AccessModule, StoredWebModule], providers: [WebSetup, WebResolver] })
export class WebModule {}
