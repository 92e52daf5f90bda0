import { Module } from '@nestjs/common';
import { AccessModule } from '@waggle/access';
import { GuardModule } from '../guard/guard.module.js';
import { PasswordResolver } from './password.resolver.js';
import { SignInResolver } from './sign-in.resolver.js';
import { ViewerResolver } from './viewer.resolver.js';

@Module({
  imports: [AccessModule, GuardModule],
  providers: [PasswordResolver, SignInResolver, ViewerResolver],
})
export class AccountsModule {}
