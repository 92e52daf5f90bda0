import { WaggleError, type Delta } from '@waggle/contracts';

export type Offsets = Record<Delta['channel'], number>;

/** What a subscriber has been given. */
export interface Cursor {
  /** Every event up to this number. */
  seq: number;
  /** So many items of the event after it. */
  items: number;
  /** So much of each model call in flight, by attempt. */
  streams: Map<number, Offsets>;
}

const FORMAT = /^\d{1,9}(\.\d{1,9})?(~\d{1,9}-\d{1,9}-\d{1,9}){0,1000}$/;

export function cursorAt(seq: number): Cursor {
  return { seq, items: 0, streams: new Map() };
}

export function formatCursor({ seq, items, streams }: Cursor): string {
  let text = items > 0 ? `${seq}.${items}` : `${seq}`;
  for (const [attempt, sent] of streams) text += `~${attempt}-${sent.text}-${sent.thinking}`;
  return text;
}

export function parseCursor(text: string): Cursor {
  if (!FORMAT.test(text)) {
    throw new WaggleError('BAD_USER_INPUT', '"after" must be the cursor of an event, unchanged.');
  }
  const [position = '', ...streams] = text.split('~');
  const [seq = 0, items = 0] = position.split('.').map(Number);
  const entries = streams.map((stream) => {
    const [attempt = 0, text = 0, thinking = 0] = stream.split('-').map(Number);
    return [attempt, { text, thinking }] as const;
  });
  return { seq, items, streams: new Map(entries) };
}
