import { Module, type OnModuleInit } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { AccessModule, FirstAdmin } from '@waggle/access';
import { AccessGuard } from './access.guard.js';
import { Cookies } from './cookies.js';
import { FailureFilter } from './failure.filter.js';
import { Failures } from './failures.js';
import { Refusals } from './refusals.js';
import { Visits } from './visits.js';

/** What stands around every handler: who may call it, and what they learn when it fails. */
@Module({
  imports: [AccessModule],
  providers: [
    Cookies,
    Failures,
    Refusals,
    Visits,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_FILTER, useClass: FailureFilter },
  ],
  exports: [Cookies, Failures, Refusals, Visits],
})
export class GuardModule implements OnModuleInit {
  constructor(
    private readonly firstAdmin: FirstAdmin,
    private readonly cookies: Cookies,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.firstAdmin.ensure();
    await this.cookies.nameAfterInstance();
  }
}
