import type { Cell } from './blocks.js';
import type { Attachment } from './files.js';
import type { ModelDescription } from './models.js';
import type { ListedModel, ModelTest, Offering, ProviderAccess } from './providers.js';
import type { Grantable, ToolListing, ToolPreview, ToolRequest, ToolResult } from './tools.js';
import type { EngineAccess, WebEnvironment } from './web.js';

type Nothing = Record<string, never>;

/** The requests that services answer over NATS, by subject. One replica answers each. */
export interface Calls {
  'router.ping': { request: Nothing; reply: ModelDescription };
  /** The provider in a router's settings. */
  'models.environment': { request: Nothing; reply: Offering };
  /** One tiny call to a model of the instance, or to one that has not been saved. */
  'models.test': {
    request: { id: string } | { provider: ProviderAccess; model: ListedModel };
    reply: ModelTest;
  };
  /** Every tool of a workspace that packs can grant, the agent loop's own included. */
  'router.tools': { request: { workspaceId: string }; reply: Grantable[] };
  /** The search engines and allowed hosts in a tool-runner's settings. */
  'web.environment': { request: Nothing; reply: WebEnvironment };
  /** One search on an engine of those settings, or on one that an admin has entered. */
  'web.test': { request: { kind: string } | { stored: EngineAccess }; reply: ModelTest };
  'intake.ping': { request: Nothing; reply: true };
  /** One SELECT over a file's tables. A result too large for a message comes as a blob's key. */
  'intake.query': {
    request: { file: Attachment; sql: string };
    reply:
      { columns: string[]; types: string[]; rows: Cell[][]; rowCount: number } | { blob: string };
  };
  'tools.ping': { request: Nothing; reply: true };
  /** All that a workspace has, whoever may use it. */
  'tools.list': { request: { workspaceId: string }; reply: ToolListing[] };
  'tools.preview': { request: ToolRequest; reply: ToolPreview };
  /**
   * Runs a repeatable tool. A result too large for a message comes as the key of a blob. A call
   * that proves slow is claimed, and goes on as if `tools.start` had begun it.
   */
  'tools.run': { request: ToolRequest; reply: ToolResult | { blob: string } | { claimed: true } };
  /** Claims a call and starts it. Its result goes to PostgreSQL, and wakes the run. */
  'tools.start': { request: ToolRequest; reply: { refusal?: string } };
}

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Calls[Name]['request'];
export type ReplyOf<Name extends CallName> = Calls[Name]['reply'];
