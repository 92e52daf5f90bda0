import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '@waggle/platform';

/** Where a conversation's programs keep what they write, from one call to the next. */
export function scratchFolder({ WAGGLE_DATA_DIR }: Settings, conversationId: string): string {
  return join(WAGGLE_DATA_DIR, 'scratch', conversationId);
}

/** All of it, since nothing says which of its files holds a copy of a deleted upload. */
export function eraseScratch(settings: Settings, conversationId: string): Promise<void> {
  return rm(scratchFolder(settings, conversationId), { recursive: true, force: true });
}
