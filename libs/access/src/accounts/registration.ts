import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { Changes } from '../changes.js';
import { createAccount, newCredentials, type Typed } from './credentials.js';
import { Sessions, type Client, type Session } from './sessions.js';
import { SignInThrottle } from './sign-in-throttle.js';

/** Accounts that nobody invited. */
@Injectable()
export class Registration {
  constructor(
    private readonly changes: Changes,
    private readonly sessions: Sessions,
    private readonly throttle: SignInThrottle,
    private readonly settings: Settings,
  ) {}

  async register(typed: Typed, client: Client): Promise<Session> {
    if (!this.settings.WAGGLE_OPEN_REGISTRATION) {
      throw new WaggleError('FORBIDDEN', 'Registration is closed. Ask an admin for an invitation.');
    }
    await this.throttle.countRegistration(client.address);
    const credentials = await newCredentials(typed);
    const id = await this.changes.ofAccounts((change) => createAccount(change, credentials));
    return this.sessions.open(id, credentials.passwordHash, client);
  }
}
