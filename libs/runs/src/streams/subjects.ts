import type { Delta, StoredEvent } from '@waggle/contracts';

/** `seq` alone announces events that are too large to send: read them from PostgreSQL. */
export type LiveMessage = { events: StoredEvent[] } | { seq: number } | { delta: Delta };

export function liveSubject(conversationId: string): string {
  return `live.${conversationId}`;
}

/** With a conversation's id: asks the workers to send its text in flight once more. */
export const RESEND = 'runs.resend';

/** With run ids: tells workers and tool-runners to stop them now. */
export const CANCELLED = 'runs.cancelled';
