import type { ModelError } from '@waggle/models';
import type { Settings } from '@waggle/platform';

/** When to call a model again after so many tries have failed. Nothing means not at all. */
export function retryTime(
  settings: Settings,
  { kind, details }: ModelError,
  tries: number,
): number | undefined {
  if (kind !== 'transient' || tries >= settings.WAGGLE_MODEL_ATTEMPTS) return undefined;
  const backOff = settings.WAGGLE_MODEL_BACKOFF_MS * 2 ** (tries - 1) * (1 + Math.random() / 4);
  const pause = Math.max(backOff, details.retryAfterMs ?? 0);
  return Math.round(Date.now() + Math.min(pause, settings.WAGGLE_MODEL_MAX_BACKOFF_MS));
}
