import { z } from 'zod';

/** `ASKED_BACK` and `DONE` end the research. */
export const ResearchPhase = z.enum([
  'CLASSIFYING',
  'PLANNING',
  'REVIEWING',
  'WORKING',
  'EVALUATING',
  'WRITING',
  'CHECKING',
  'ASKED_BACK',
  'DONE',
]);
export type ResearchPhase = z.infer<typeof ResearchPhase>;

export const Intent = z.enum(['fact', 'comparison', 'survey', 'analysis']);
export type Intent = z.infer<typeof Intent>;

/** A step without tools draws only on the steps that it needs. */
export const PlannedStep = z.object({
  id: z.string(),
  question: z.string(),
  tools: z.array(z.string()),
  needs: z.array(z.string()),
});
export type PlannedStep = z.infer<typeof PlannedStep>;

/** Where research stands. An event holds the phase, and whatever else has changed. */
export const Research = z.object({
  phase: ResearchPhase,
  /** Whole in itself, without the conversation. */
  question: z.string().optional(),
  intent: Intent.optional(),
  /** The plan that waits for a person, what its steps may use, and how long it waits. */
  review: z
    .object({ steps: z.array(PlannedStep), tools: z.array(z.string()), expiresAt: z.int().min(0) })
    .optional(),
  /** Why the default plan was used. */
  planNote: z.string().optional(),
  repairs: z.int32().min(0).optional(),
  /** What the last evaluation found wanting. */
  missing: z.array(z.string()).optional(),
  /** How many claims of the draft were rewritten. */
  rewritten: z.int32().min(0).optional(),
});
export type Research = z.infer<typeof Research>;

export function isUnderWay({ phase }: Research): boolean {
  return phase !== 'ASKED_BACK' && phase !== 'DONE';
}
