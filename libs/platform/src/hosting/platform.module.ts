import { Module, type DynamicModule } from '@nestjs/common';
import { Blobs } from '../blobs/blobs.js';
import { Bus } from '../bus/bus.js';
import { Database } from '../database/database.js';
import { Log } from '../log.js';
import { Queues } from '../queues/queues.js';
import { Secrets } from '../secrets/secrets.js';
import { Settings } from '../settings/index.js';

@Module({})
export class PlatformModule {
  static with(settings: Settings): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Bus, useFactory: (log: Log) => Bus.open(settings, log), inject: [Log] },
      Log,
      Database,
      Queues,
      Blobs,
      Secrets,
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }
}
