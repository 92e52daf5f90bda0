import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Callers, type Client } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { Cookies } from './cookies.js';
import { standingOf } from './origins.js';
import { Visit } from './visit.js';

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

  clientOf({ request, credentials }: Visit): Client {
    // Each proxy appends the address that it saw. Whatever stands further left is hearsay.
    const forwarded = request.headers['x-forwarded-for']?.toString().split(',') ?? [];
    const chain = [...forwarded, request.socket.remoteAddress ?? ''];
    const [address = ''] = chain.slice(-1 - this.settings.WAGGLE_PROXY_HOPS);
    const device = credentials.mayUseCookies ? this.cookies.read(request, 'device') : undefined;
    return { address: address.trim(), device };
  }
}
