import type { IncomingMessage } from 'node:http';
import type { Caller, Callers } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';

const ENDED = new Error('The subscription has ended.');

export interface Credentials {
  /** From the authorization header or else the cookie. */
  token?: string;
  /** False for another origin's page. */
  mayUseCookies: boolean;
}

/** One HTTP request, or one operation on a WebSocket. */
export class Visit {
  /** Set once the visit has been authenticated. */
  caller?: Caller;
  /** The root field or the route that the guard met last. */
  operation = '';
  private ending?: AbortController;

  constructor(
    readonly request: IncomingMessage,
    readonly credentials: Credentials,
    private readonly callers: Callers,
  ) {}

  /** Aborted when a subscription is over, for whatever reason. */
  get ended(): AbortSignal {
    return (this.ending ??= new AbortController()).signal;
  }

  end(): void {
    (this.ending ??= new AbortController()).abort(ENDED);
  }

  async authenticate(): Promise<Caller> {
    const { token } = this.credentials;
    if (token === undefined) {
      throw new WaggleError(
        'UNAUTHENTICATED',
        'Sign in, or send an API token as "Authorization: Bearer TOKEN".',
      );
    }
    this.caller = await this.callers.authenticate(token);
    return this.caller;
  }
}

/** One for each operation. The events of a subscription share it. */
export interface GraphqlContext {
  visit: Visit;
}
