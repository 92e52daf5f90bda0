import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { WaggleError } from '@waggle/contracts';
import { Agent, buildConnector, fetch, Pool, type Dispatcher } from 'undici';
import { isInRange, isPublicAddress } from './addresses.js';
import { allowsHost } from './host-rules.js';

export interface GuardOptions {
  /** Rules from `hostRule`: these may be reached although they are not public. */
  allowed: readonly string[];
  /** The system's resolver by default. */
  resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

/** It does not name the address, which would map the private network for whoever asks. */
export class RefusedAddress extends WaggleError {
  constructor(readonly host: string) {
    super(
      'FORBIDDEN',
      `${host} is not on the public internet, so it was not contacted. An instance admin can allow the host.`,
    );
  }
}

/** The socket connects to the very addresses that were judged, so a name cannot change between. */
function connectorFor(origin: URL, options: GuardOptions): buildConnector.connector {
  const { allowed, resolve = (hostname) => lookup(hostname, { all: true }) } = options;
  const isOpen = (address: string) =>
    allowsHost(allowed, origin) ||
    isPublicAddress(address) ||
    allowed.some((rule) => isInRange(address, rule));

  const judge: LookupFunction = (hostname, { all }, done) => {
    resolve(hostname).then(
      (found) => {
        const [first] = found;
        if (!first || !found.every(({ address }) => isOpen(address))) {
          done(new RefusedAddress(origin.host), '');
        } else done(null, all ? found : first.address, first.family);
      },
      (error: Error) => done(error, ''),
    );
  };
  const connect = buildConnector({ lookup: judge });

  // An address in the URL is never looked up.
  return (target, done) =>
    isIP(target.hostname) && !isOpen(target.hostname)
      ? done(new RefusedAddress(origin.host), null)
      : connect(target, done);
}

/**
 * Opens connections only to public addresses and allowed hosts, and so guards every redirect too.
 * It uses no proxy, since a proxy would look the name up again. Destroy it when its rules change.
 */
export function guardedDispatcher(options: GuardOptions): Dispatcher {
  return new Agent({
    factory: (origin, defaults) =>
      new Pool(origin, { ...defaults, connect: connectorFor(new URL(origin), options) }),
  });
}

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** `fetch` through such a dispatcher. It rejects with the `RefusedAddress` itself. */
export function fetchThrough(dispatcher: Dispatcher): Fetch {
  return async (url, init) => {
    try {
      // Node's own types describe another release of undici.
      const response: object = await fetch(url, { ...(init as object), dispatcher });
      return response as Response;
    } catch (error) {
      throw error instanceof Error && error.cause instanceof RefusedAddress ? error.cause : error;
    }
  };
}
