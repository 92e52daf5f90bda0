import { makeVar } from '@apollo/client';
import { v4 as uuid } from 'uuid';
import type { SendMessageInput } from '../generated/graphql.js';
import type { Attachment } from './attachment.js';

/** The fields of `sendMessage` that the composer's options set. One that is not set is not sent. */
export type OptionFields = Omit<
  SendMessageInput,
  'workspaceId' | 'conversationId' | 'text' | 'fileIds' | 'idempotencyKey'
>;

export interface OptionProps {
  /** Undefined for the first message of a new conversation. */
  conversationId?: string;
  fields: OptionFields;
  /** Sets the given fields, and leaves the others. */
  onChange: (change: OptionFields) => void;
  /** Runs a change that the server may refuse, and shows the refusal above the message. */
  attempt: (change: () => Promise<void>) => void;
}

interface Saved {
  text: string;
  fields: OptionFields;
}

/** An unsent message. It outlives its page, and its text and options outlive a reload. */
export class Draft {
  readonly text;
  readonly fields;
  readonly attachments = makeVar<Attachment[]>([]);
  private lastTry?: { content: string; key: string };

  constructor(private readonly storageKey: string) {
    const saved = JSON.parse(sessionStorage.getItem(storageKey) ?? '{}') as Partial<Saved>;
    this.text = makeVar(saved.text ?? '');
    this.fields = makeVar(saved.fields ?? {});
    addEventListener('pagehide', () => this.save());
  }

  /** The same for a resend, whose first try may have arrived, and new for an edited message. */
  idempotencyKey(message: SendMessageInput): string {
    const content = JSON.stringify(message);
    if (this.lastTry?.content !== content) this.lastTry = { content, key: uuid() };
    return this.lastTry.key;
  }

  readonly choose = (change: OptionFields): void => {
    this.fields({ ...this.fields(), ...change });
  };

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
    const saved: Saved = { text: this.text(), fields: this.fields() };
    if (saved.text || Object.keys(saved.fields).length > 0)
      sessionStorage.setItem(this.storageKey, JSON.stringify(saved));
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
  for (const draft of drafts.values()) {
    draft.text('');
    draft.fields({});
  }
  sessionStorage.clear();
}
