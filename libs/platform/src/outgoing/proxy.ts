import { WaggleError } from '@waggle/contracts';
import { EnvHttpProxyAgent, type Dispatcher } from 'undici';

/** For services that an operator has named, which may well be private. It is not guarded. */
export function proxyDispatcher(): Dispatcher {
  const noProxy = process.env.no_proxy ?? process.env.NO_PROXY ?? 'localhost,127.0.0.1,[::1]';
  try {
    return new EnvHttpProxyAgent({ noProxy });
  } catch {
    throw new WaggleError(
      'BAD_USER_INPUT',
      'HTTPS_PROXY and HTTP_PROXY must be URLs such as http://host:port.',
    );
  }
}
