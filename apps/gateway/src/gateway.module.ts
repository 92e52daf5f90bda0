import { Module } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module.js';
import { AuditModule } from './audit/audit.module.js';
import { CapabilitiesModule } from './capabilities/capabilities.module.js';
import { FilesModule } from './files/files.module.js';
import { ServerModule } from './http/server.module.js';
import { InstanceModule } from './instance/instance.module.js';
import { PeopleModule } from './people/people.module.js';
import { ProvidersModule } from './providers/providers.module.js';
import { ProfilesModule } from './profiles/profiles.module.js';
import { RunsApiModule } from './runs/runs-api.module.js';
import { TablesModule } from './tables/tables.module.js';
import { WebModule } from './web/web.module.js';

@Module({
  imports: [
    ServerModule,
    // One module for each feature.
    InstanceModule,
    AccountsModule,
    PeopleModule,
    AuditModule,
    FilesModule,
    TablesModule,
    WebModule,
    RunsApiModule,
    ProfilesModule,
    CapabilitiesModule,
    ProvidersModule,
  ],
})
export class GatewayModule {}
