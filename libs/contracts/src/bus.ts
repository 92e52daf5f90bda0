import type { ModelDescription } from './models.js';
import type { ToolListing, ToolPreview, ToolRequest, ToolResult, ToolScope } from './tools.js';

type Nothing = Record<string, never>;

/** The requests that services answer over NATS, by subject. One replica answers each. */
export interface Calls {
  'router.ping': { request: Nothing; reply: ModelDescription };
  'intake.ping': { request: Nothing; reply: true };
  'tools.ping': { request: Nothing; reply: true };
  'tools.list': { request: Omit<ToolScope, 'conversationId'>; reply: ToolListing[] };
  'tools.preview': { request: ToolRequest; reply: ToolPreview };
  /** Runs a repeatable tool. A result too large for a message comes as the key of a blob. */
  'tools.run': { request: ToolRequest; reply: ToolResult | { blob: string } };
  /** Claims a call and starts it. Its result goes to PostgreSQL, and wakes the run. */
  'tools.start': { request: ToolRequest; reply: { refusal?: string } };
}

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Calls[Name]['request'];
export type ReplyOf<Name extends CallName> = Calls[Name]['reply'];
