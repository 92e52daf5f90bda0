import { z } from 'zod';

export const EndStatus = z.enum(['COMPLETED', 'FAILED', 'CANCELLED']);
export type EndStatus = z.infer<typeof EndStatus>;
export type RunStatus = 'QUEUED' | 'RUNNING' | 'WAITING' | EndStatus;

export function hasEnded(status: RunStatus): status is EndStatus {
  return status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';
}

/** The path of the agent that a person talks to. Those it delegates to lie below it. */
export const ROOT_AGENT = '/root';

/** Each kind of run has a queue, worked by one service. */
export type RunKind = 'chat';

/** "This run can advance." A job whose wake counter is out of date does nothing. */
export interface RunJob {
  runId: string;
  wake: number;
}

export const WaitReason = z.enum(['FILES', 'APPROVAL', 'TOOL', 'TASKS', 'BUDGET', 'RETRY']);
export type WaitReason = z.infer<typeof WaitReason>;

/** The digest that names a source or a part. */
export const ContentId = z.string().regex(/^[\w-]{1,100}$/);

/** A stored source, under its number in one tree of runs. */
export const SourceRef = z.object({ id: ContentId, number: z.int32().min(1) });
export type SourceRef = z.infer<typeof SourceRef>;

export const Verdict = z.enum(['SUPPORTED', 'UNSUPPORTED', 'UNVERIFIED']);
export type Verdict = z.infer<typeof Verdict>;

/** From and to, as offsets into a text. */
export const Span = z.tuple([z.int().min(0), z.int().min(0)]);
export type Span = z.infer<typeof Span>;

/** Why a citation has its verdict. The first five make it unsupported. */
export const CitationReason = z.enum([
  'DANGLING',
  'UNKNOWN_URL',
  'MISSING_FIGURE',
  'MISSING_DATE',
  'MISSING_QUOTATION',
  'VERBATIM',
  'JUDGED',
  'NOT_JUDGED',
]);
export type CitationReason = z.infer<typeof CitationReason>;

export const Citation = z.object({
  claim: z.string(),
  /** Where in the checked text the claim lies, with its markers. Its citations share it. */
  place: Span,
  /** 0 for an unknown URL outside any cited claim. */
  number: z.int32().min(0),
  /** Missing when no source has that number. */
  sourceId: ContentId.optional(),
  /** Where in the source's text the passage for this claim lies. */
  span: Span.optional(),
  verdict: Verdict,
  reason: CitationReason,
  /** The URL, figure, date or quotation that no source holds, as the claim has it. */
  offending: z.string().optional(),
});
export type Citation = z.infer<typeof Citation>;

/** `CALL` asks whether a tool may run; `UNKNOWN_OUTCOME` what became of one that was cut off. */
export const ApprovalKind = z.enum(['CALL', 'UNKNOWN_OUTCOME']);
export type ApprovalKind = z.infer<typeof ApprovalKind>;

export const Decision = z.enum([
  'APPROVED',
  'DENIED',
  'EXPIRED',
  'WITHDRAWN',
  'HAPPENED',
  'RUN_AGAIN',
  'GIVEN_UP',
]);
export type Decision = z.infer<typeof Decision>;
export type ApprovalStatus = 'PENDING' | Decision;

export const TaskStatus = z.enum(['PENDING', 'RUNNING', 'COMPLETED', 'FAILED', 'SKIPPED']);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const TaskResult = z.record(z.string(), z.unknown());
export type TaskResult = z.infer<typeof TaskResult>;

/** A node of a DAG, done by a child run. */
export const Task = z.object({
  name: z.string(),
  goal: z.string(),
  /** The tasks whose results it gets. */
  needs: z.array(z.string()),
  /** The fields that its own result must have. */
  returns: z.array(z.string()),
  status: TaskStatus,
  runId: z.string().optional(),
  result: TaskResult.optional(),
  /** The sources that the result cites. */
  sources: z.array(SourceRef).optional(),
  error: z.string().optional(),
});
export type Task = z.infer<typeof Task>;
