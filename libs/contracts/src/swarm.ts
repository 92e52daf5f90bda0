import { z } from 'zod';
import { Grant } from './authority.js';
import { Attachment } from './files.js';
import { ROOT_AGENT, SourceRef } from './runs.js';

export const SwarmMode = z.enum(['OFF', 'STAR', 'MESH']);
export type SwarmMode = z.infer<typeof SwarmMode>;

/** How a run may delegate. `slots` counts the agents of a mesh that can be resident, root included. */
export const Swarm = z.object({ mode: SwarmMode.exclude(['OFF']), slots: z.int32().min(2) });
export type Swarm = z.infer<typeof Swarm>;

export const MailType = z.enum(['NEW_TASK', 'MESSAGE', 'FINAL_ANSWER']);
export type MailType = z.infer<typeof MailType>;

/** Mail between the agents of a mesh. */
export const Envelope = z.object({
  type: MailType,
  sender: z.string(),
  recipient: z.string(),
  payload: z.string(),
  /** What the payload's citations meant to the sender. */
  cites: z.array(SourceRef).optional(),
  /** On a task: the sender's authority, beyond which its recipient cannot go. */
  grants: z.array(Grant).max(100).optional(),
});
export type Envelope = z.infer<typeof Envelope>;

/** One turn of a parent's conversation, as a new agent inherits it. */
export const Exchange = z.object({
  asked: z.array(z.object({ text: z.string(), files: z.array(Attachment) })),
  answer: z.string().optional(),
  cites: z.array(SourceRef).optional(),
});
export type Exchange = z.infer<typeof Exchange>;

export const Effort = z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);
export type Effort = z.infer<typeof Effort>;

/** The root has none. */
export function parentPath(path: string): string | undefined {
  return path === ROOT_AGENT ? undefined : path.slice(0, path.lastIndexOf('/'));
}

export function isWithin(path: string, ancestor: string): boolean {
  return `${path}/`.startsWith(`${ancestor}/`);
}

/** A parent comes straight before its descendants. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
