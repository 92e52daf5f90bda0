import { z } from 'zod';

/** The job of the agent that answers when no profile is chosen. */
export const DEFAULT_JOB = 'general';

/** What one agent is granted. A run holds its own, and those of every run that it came from. */
export const Grant = z.object({
  job: z.string(),
  profileId: z.string().optional(),
  /** Patterns that narrow the job's skills. Missing leaves them all. */
  skills: z.array(z.string()).optional(),
});
export type Grant = z.infer<typeof Grant>;

/** The published version of a profile that a run uses. */
export const ProfileStamp = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int32().min(1),
  fingerprint: z.string(),
});
export type ProfileStamp = z.infer<typeof ProfileStamp>;
