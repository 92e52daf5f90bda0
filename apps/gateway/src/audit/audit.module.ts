import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { SharingModule } from '../sharing/sharing.module.js';
import { AuditResolver } from './audit.resolver.js';
import { Excerpts } from './excerpts.js';
import { AuditExportsController } from './exports.controller.js';

@Module({
  imports: [AccessModule, SharingModule],
  controllers: [AuditExportsController],
  providers: [AuditResolver, Excerpts],
})
export class AuditModule {}
