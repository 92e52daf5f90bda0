import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { GuardModule } from '../guard/guard.module.js';
import { SignInResolver } from './sign-in.resolver.js';
import { ViewerResolver } from './viewer.resolver.js';

@Module({ imports: [AccessModule, GuardModule], providers: [SignInResolver, ViewerResolver] })
export class AccountsModule {}
