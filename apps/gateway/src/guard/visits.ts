import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Callers, type Client, type Session } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { Cookies } from './cookies.js';
import { standingOf } from './origins.js';
import { Visit } from './visit.js';

const MAX_ADDRESS_CHARS = 64;
const MAX_USER_AGENT_CHARS = 300;

/** Reads who is asking, and from where, out of a request. */
@Injectable()
export class Visits {
  constructor(
    private readonly callers: Callers,
    private readonly cookies: Cookies,
    private readonly settings: Settings,
  ) {}

  /** Throws FORBIDDEN for a page of a foreign origin. */
  open(request: IncomingMessage, authorization = request.headers.authorization): Visit {
    const standing = standingOf(request.headers, this.settings);
    if (standing === 'foreign') {
      throw new WaggleError(
        'FORBIDDEN',
        `Pages at ${request.headers.origin} may not call this instance. If that is its own ` +
          'address, set WAGGLE_PUBLIC_URL to it; otherwise add it to WAGGLE_CORS_ORIGINS.',
      );
    }
    const mayUseCookies = standing === 'own';
    // Other schemes are left alone: a proxy in front may have a Basic sign-in of its own.
    const bearer = /^\s*Bearer\s(.*)/is.exec(authorization ?? '')?.[1]?.trim();
    const token = bearer ?? (mayUseCookies ? this.cookies.read(request, 'session') : undefined);
    return new Visit(request, { token, mayUseCookies }, this.callers);
  }

  /** Opens a sign-in for this visit's client, and gives a browser its cookies. */
  async signIn(visit: Visit, open: (client: Client) => Promise<Session>): Promise<Session> {
    const session = await open(this.clientOf(visit));
    this.cookies.remember(visit, session);
    return session;
  }

  private clientOf({ request, credentials }: Visit): Client {
    // Each proxy appends the address that it saw. Whatever stands further left is hearsay.
    const forwarded = request.headers['x-forwarded-for']?.toString().split(',') ?? [];
    const chain = [...forwarded, request.socket.remoteAddress ?? ''];
    const [address = ''] = chain.slice(-1 - this.settings.WAGGLE_PROXY_HOPS);
    const device = credentials.mayUseCookies ? this.cookies.read(request, 'device') : undefined;
    const userAgent = request.headers['user-agent']?.slice(0, MAX_USER_AGENT_CHARS);
    return { address: address.trim().slice(0, MAX_ADDRESS_CHARS), userAgent, device };
  }
}
