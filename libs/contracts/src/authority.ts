import { z } from 'zod';

/** The job of the agent that answers when no profile is chosen. */
export const DEFAULT_JOB = 'general';

/** What one agent is granted. A run holds its own, and those of every run that it came from. */
export const Grant = z.object({
  job: z.string(),
  profileId: z.string().optional(),
  /** Patterns that narrow the job's skills. Missing leaves them all. */
  skills: z.array(z.string()).optional(),
  /** Rules, as a pack writes them: nothing else is allowed, and these are not. */
  only: z.array(z.string()).optional(),
  without: z.array(z.string()).optional(),
});
export type Grant = z.infer<typeof Grant>;
export type Narrowing = Pick<Grant, 'only' | 'without'>;

/** The published version of a profile that a run uses. */
export const ProfileStamp = z.object({
  id: z.string(),
  name: z.string(),
  version: z.int32().min(1),
  fingerprint: z.string(),
  /** Null for the instance's default. */
  model: z.string().nullable(),
});
export type ProfileStamp = z.infer<typeof ProfileStamp>;

/** Whose agent a run is. Missing `profile` means the built-in agent. */
export const Warrant = z.object({
  grants: z.array(Grant).max(100),
  profile: ProfileStamp.optional(),
});
export type Warrant = z.infer<typeof Warrant>;

/** The same agent with less authority, which holds for all that it starts. */
export function narrowed(warrant: Warrant, to: Narrowing): Warrant {
  const job = warrant.grants.at(-1)?.job ?? DEFAULT_JOB;
  return { ...warrant, grants: [...warrant.grants, { job, ...to }] };
}

/** Among the `names` of a tool, it parts those of two things that must each be allowed. */
export const AND = 'and';

/** A warrant that allows nothing beyond these grants either. */
export function combined(grants: Grant[], warrant: Warrant): Warrant {
  const own = new Set(warrant.grants.map((grant) => JSON.stringify(grant)));
  const added = new Map(grants.map((grant) => [JSON.stringify(grant), grant]));
  for (const key of own) added.delete(key);
  return added.size > 0 ? { ...warrant, grants: [...added.values(), ...warrant.grants] } : warrant;
}

/** The tools that reach the web, which a message with search `OFF` goes without. */
export const WEB_RULES = ['tool:web_search', 'tool:read_page'];

/** The extra argument of every tool above `read`. It is for the approver, and no tool gets it. */
export const APPROVAL_REASON = 'approval_reason';

/** What a model is told of a call that its run may not make. */
export function notAllowed(tool: string, reason: string): string {
  return `This agent may not use ${tool}, so the call was not run. ${reason}`;
}
