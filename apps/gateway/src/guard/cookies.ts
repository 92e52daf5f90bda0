import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Workspaces, type Session } from '@waggle/access';
import { Settings } from '@waggle/platform';
import { parseCookie } from 'cookie';
import type { Request } from 'express';
import type { Visit } from './visit.js';

type Purpose = 'session' | 'device';

/** The longest that browsers keep a cookie. */
const DEVICE_TTL_MS = 400 * 86_400_000;

function isHttps({ headers }: IncomingMessage): boolean {
  return String(headers.origin ?? headers['x-forwarded-proto']).startsWith('https');
}

@Injectable()
export class Cookies {
  private instance = '';

  constructor(
    private readonly workspaces: Workspaces,
    private readonly settings: Settings,
  ) {}

  /** Browsers share cookies between ports, so instances on one host need names of their own. */
  async nameAfterInstance(): Promise<void> {
    this.instance = (await this.workspaces.firstId())?.slice(-8) ?? '';
  }

  read({ headers }: IncomingMessage, purpose: Purpose): string | undefined {
    return headers.cookie && parseCookie(headers.cookie)[this.nameFor(purpose)];
  }

  remember(visit: Visit, session: Session): void {
    this.write(visit, 'session', session.token, this.settings.WAGGLE_SESSION_TTL_MS);
    this.rememberDevice(visit, session.device);
  }

  rememberDevice(visit: Visit, proof: string): void {
    this.write(visit, 'device', proof, DEVICE_TTL_MS);
  }

  forgetSession(visit: Visit): void {
    this.write(visit, 'session', '', 0);
  }

  private write({ request, credentials }: Visit, purpose: Purpose, value: string, maxAge: number) {
    // A WebSocket has no response to carry a cookie.
    const { res: response } = request as Partial<Request>;
    if (!credentials.mayUseCookies || !response || response.headersSent) return;
    const options = { httpOnly: true, sameSite: 'lax', secure: isHttps(request), maxAge } as const;
    response.cookie(this.nameFor(purpose), value, options);
  }

  private nameFor(purpose: Purpose): string {
    return `waggle_${purpose}_${this.instance}`;
  }
}
