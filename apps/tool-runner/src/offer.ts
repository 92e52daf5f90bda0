import type { ToolListing, ToolRequest, ToolResult } from '@waggle/contracts';

type Given = Record<string, unknown>;

/**
 * A tool of one workspace, wherever it comes from. It validates what it is given. A `WaggleError`
 * goes back to the model as a failed result.
 */
export interface Offer {
  readonly listing: ToolListing;
  /** Changes nothing, and returns what a person needs to approve the call. */
  preview(given: Given, call: ToolRequest): Promise<string | undefined>;
  run(given: Given, call: ToolRequest, signal: AbortSignal): Promise<ToolResult>;
}

/**
 * A kind of tool. It is asked for every call, so it keeps what is slow to find, and publishes
 * `TOOLS_CHANGED` when its answer changes. Who may use a tool is not its concern.
 */
export interface ToolSource {
  offers(workspaceId: string): Promise<Offer[]>;
  /** One of its tools that `offers` leaves out, because there are too many for every prompt. */
  unlisted?(workspaceId: string, tool: string): Promise<Offer | undefined>;
}
