import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import type { Settings } from '@waggle/platform';

/** Our own pages may use the cookie, listed origins only a token, and all others nothing. */
export type Standing = 'own' | 'listed' | 'foreign';

type OriginSettings = Pick<Settings, 'WAGGLE_PUBLIC_URL' | 'WAGGLE_CORS_ORIGINS'>;

const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|lan|internal|home\.arpa)$/;

/**
 * The owner of a public name can point it at this gateway (DNS rebinding), and their page then
 * looks like ours. That works neither over TLS nor with a name that nobody can register.
 */
function cannotBeRebound({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || isIP(hostname) !== 0 || PRIVATE_NAME.test(hostname);
}

/** A page of another origin can set none of these headers. */
function wasSentTo({ host }: URL, headers: IncomingHttpHeaders): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site === 'same-origin';
  return host === headers.host || host === headers['x-forwarded-host'];
}

/** Browsers send `Origin` with whatever can change something or be read by another origin. */
export function standingOf(headers: IncomingHttpHeaders, settings: OriginSettings): Standing {
  const { origin } = headers;
  if (origin === undefined || origin === settings.WAGGLE_PUBLIC_URL) return 'own';

  const page = URL.parse(origin);
  if (page && wasSentTo(page, headers) && cannotBeRebound(page)) return 'own';
  return settings.WAGGLE_CORS_ORIGINS?.includes(origin) ? 'listed' : 'foreign';
}
