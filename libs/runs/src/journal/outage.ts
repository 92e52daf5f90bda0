import { isDatabaseOutage, type Settings } from '@waggle/platform';
import pRetry from 'p-retry';

/** In leases. */
const PATIENCE = 6;

/** Keeps trying work that is safe to repeat while PostgreSQL restarts, so that nothing is lost. */
export function throughOutage<Result>(
  settings: Settings,
  work: () => Promise<Result>,
): Promise<Result> {
  return pRetry(work, {
    shouldRetry: ({ error }) => isDatabaseOutage(error),
    retries: Infinity,
    minTimeout: 50,
    maxTimeout: 500,
    maxRetryTime: PATIENCE * settings.WAGGLE_LEASE_MS,
    unref: true,
  });
}
