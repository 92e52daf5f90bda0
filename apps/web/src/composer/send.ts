import { mutate, refresh } from '../api/client.js';
import {
  CancelRunDocument,
  SendMessageDocument,
  SteerRunDocument,
  type TurnFragment,
} from '../generated/graphql.js';
import { rememberSteering } from '../runs/steering.js';
import { draftAt, type Draft } from './draft.js';

export async function sendDraft(
  draft: Draft,
  to: { workspaceId: string; conversationId?: string },
): Promise<TurnFragment> {
  const text = draft.text();
  const attachments = draft.attachments();
  const fields = draft.fields();
  const fileIds = await Promise.all(attachments.map((attachment) => attachment.fileId()));
  const reviewPlan = (fields.mode === 'RESEARCH' && fields.reviewPlan) || undefined;
  const message = { ...fields, ...to, reviewPlan, text, fileIds };
  const input = { ...message, idempotencyKey: draft.idempotencyKey(message) };
  const { sendMessage: run } = await mutate(SendMessageDocument, { input });
  draft.clear(text, attachments);
  // Research is chosen for one message, and from here on the server has the swarm's mode.
  const { mode, swarm, ...lasting } = draft.fields();
  // The other options stay with the conversation that they were chosen for.
  draft.fields({});
  draftAt(run.conversationId).fields(lasting);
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
