import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform/settings';
import { codeOf, tryPort } from '@waggle/servers';

export function portFailure(error: unknown, { WAGGLE_HOST, WAGGLE_PORT }: Settings): WaggleError {
  return new WaggleError(
    'CONFLICT',
    codeOf(error) === 'EADDRINUSE'
      ? `Port ${WAGGLE_PORT} on ${WAGGLE_HOST} is taken. Stop what listens there, or set WAGGLE_PORT to another.`
      : `Cannot listen on port ${WAGGLE_PORT} of ${WAGGLE_HOST} (${codeOf(error) ?? messageOf(error)}). Check WAGGLE_HOST and WAGGLE_PORT.`,
  );
}

/** Fails now rather than after the seconds that a start takes. */
export async function requirePort(settings: Settings): Promise<void> {
  const fault = await tryPort(settings.WAGGLE_HOST, settings.WAGGLE_PORT);
  if (fault) throw portFailure(fault, settings);
}
