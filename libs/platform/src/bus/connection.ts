import { serverUrl, type Settings } from '../settings/index.js';

/** The NATS client takes credentials as options, not as part of the address. */
export function natsOptions(settings: Settings) {
  const url = new URL(serverUrl(settings, 'WAGGLE_NATS_URL'));
  const user = decodeURIComponent(url.username);
  const pass = decodeURIComponent(url.password);
  return {
    servers: [url.host],
    ...(pass ? { user, pass } : user && { token: user }),
    ...(url.protocol === 'tls:' && { tls: {} }),
    timeout: settings.WAGGLE_SERVER_TIMEOUT_MS,
    pingInterval: settings.WAGGLE_SERVER_TIMEOUT_MS,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    noAsyncTraces: true,
  };
}
