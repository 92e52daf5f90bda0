import { mutate, refresh } from '../api/client.js';
import {
  CancelRunDocument,
  SendMessageDocument,
  SteerRunDocument,
  type TurnFragment,
} from '../generated/graphql.js';
import { rememberSteering } from '../runs/steering.js';
import type { Draft } from './draft.js';

export async function sendDraft(
  draft: Draft,
  to: { workspaceId: string; conversationId?: string },
): Promise<TurnFragment> {
  const text = draft.text();
  const attachments = draft.attachments();
  const fileIds = await Promise.all(attachments.map((attachment) => attachment.fileId()));
  const input = { ...to, text, fileIds, idempotencyKey: draft.idempotencyKey(text, fileIds) };
  const { sendMessage: run } = await mutate(SendMessageDocument, { input });
  draft.clear(text, attachments);
  refresh('Conversations');
  return run;
}

export async function steerWithDraft(draft: Draft, id: string): Promise<void> {
  const text = draft.text();
  await mutate(SteerRunDocument, { id, text });
  rememberSteering(id, text);
  draft.clear(text);
}

export async function cancelRun(id: string): Promise<void> {
  await mutate(CancelRunDocument, { id });
}
