import { isDatabaseOutage, type Settings } from '@waggle/platform';
import pRetry from 'p-retry';

/** In leases. */
const PATIENCE = 6;

/** Keeps trying a write that is safe to repeat while PostgreSQL restarts, so its work is not lost. */
export function throughOutage<Result>(
  settings: Settings,
  write: () => Promise<Result>,
): Promise<Result> {
  return pRetry(write, {
    shouldRetry: ({ error }) => isDatabaseOutage(error),
    retries: Infinity,
    minTimeout: 50,
    maxTimeout: 500,
    maxRetryTime: PATIENCE * settings.WAGGLE_LEASE_MS,
    unref: true,
  });
}
