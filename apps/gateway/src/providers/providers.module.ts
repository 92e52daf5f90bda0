import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { ModelDirectoryModule } from '@waggle/models';
import { ModelsResolver } from './models.resolver.js';
import { ProvidersResolver } from './providers.resolver.js';
import { Providers } from './providers.js';

@Module({
  imports: [AccessModule, ModelDirectoryModule],
  providers: [Providers, ProvidersResolver, ModelsResolver],
})
export class ProvidersModule {}
