import type { Risk, ToolResult, ToolScope } from '@waggle/contracts';
import type { z } from 'zod';

/** A `WaggleError` from `preview` or `run` goes back to the model as a failed result. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  /** Part of every prompt: keep it short and exact. */
  readonly description: string;
  readonly input: Input;
  readonly risk: Risk;
  readonly repeatable: boolean;
  /** Without this, the tool exists in every workspace. */
  offered?(place: Pick<ToolScope, 'workspaceId'>): Promise<boolean>;
  /** Checks a call, changes nothing, and returns what a person needs to approve it. */
  preview?(input: z.output<Input>, scope: ToolScope): Promise<string>;
  run(
    input: z.output<Input>,
    scope: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> | ToolResult;
}
