import { z } from 'zod';

/** An upload in a conversation. Tools open it by `name`, which is unique there. */
export const Attachment = z.object({ id: z.string(), name: z.string() });
export type Attachment = z.infer<typeof Attachment>;

export const IntakeJob = z.object({ fileId: z.string() });
export type IntakeJob = z.infer<typeof IntakeJob>;
