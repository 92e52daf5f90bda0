import { Module } from '@nestjs/common';
import { AccountsModule } from './accounts/accounts.module.js';
import { FilesModule } from './files/files.module.js';
import { ApiModule } from './graphql/api.module.js';

@Module({
  imports: [
    // One module for each feature.
    ApiModule,
    AccountsModule,
    FilesModule,
  ],
})
export class GatewayModule {}
