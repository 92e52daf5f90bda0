import { makeVar } from '@apollo/client';
import { v4 as uuid } from 'uuid';
import type { Attachment } from './attachment.js';

/** An unsent message. It outlives its page, and its text outlives a reload. */
export class Draft {
  readonly text;
  readonly attachments = makeVar<Attachment[]>([]);
  private lastTry?: { content: string; key: string };

  constructor(private readonly storageKey: string) {
    this.text = makeVar(sessionStorage.getItem(storageKey) ?? '');
    addEventListener('pagehide', () => this.save());
  }

  /** The same for a resend, whose first try may have arrived, and new for an edited message. */
  idempotencyKey(text: string, fileIds: string[]): string {
    const content = JSON.stringify([text, fileIds]);
    if (this.lastTry?.content !== content) this.lastTry = { content, key: uuid() };
    return this.lastTry.key;
  }

  remove(attachments: Attachment[]): void {
    for (const attachment of attachments) attachment.dispose();
    this.attachments(this.attachments().filter((kept) => !attachments.includes(kept)));
  }

  /** Takes out what was sent, and leaves what was typed or attached meanwhile. */
  clear(text: string, attachments: Attachment[] = []): void {
    if (this.text().startsWith(text)) this.text(this.text().slice(text.length));
    this.remove(attachments);
    this.lastTry = undefined;
  }

  private save(): void {
    if (this.text()) sessionStorage.setItem(this.storageKey, this.text());
    else sessionStorage.removeItem(this.storageKey);
  }
}

const drafts = new Map<string, Draft>();

/** `place` is a conversation's id, or a workspace's for the first message of a new one. */
export function draftAt(place: string): Draft {
  const draft = drafts.get(place) ?? new Draft(`waggle.draft.${place}`);
  drafts.set(place, draft);
  return draft;
}

export function forgetDrafts(): void {
  for (const draft of drafts.values()) draft.text('');
  sessionStorage.clear();
}
