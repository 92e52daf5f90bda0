import { z } from 'zod';
import { Warrant } from './authority.js';
import { Block } from './blocks.js';

export const Risk = z.enum(['read', 'write', 'external', 'destructive']);
export type Risk = z.infer<typeof Risk>;

/** A tool as a model sees it. `parameters` is a JSON Schema. */
export const ToolSpec = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
});
export type ToolSpec = z.infer<typeof ToolSpec>;

/** `names` are what packs grant it by, such as `tool:read_file` or `mcp:SERVER`. */
export const Grantable = z.object({ name: z.string(), names: z.array(z.string()), risk: Risk });
export type Grantable = z.infer<typeof Grantable>;

/** With a workspace's id, or null for all: tells agents to ask for its tools again. */
export const TOOLS_CHANGED = 'tools.changed';

/** A `repeatable` tool is quick and safe to run twice. Any other is claimed before it runs. */
export const ToolListing = ToolSpec.extend({ ...Grantable.shape, repeatable: z.boolean() });
export type ToolListing = z.infer<typeof ToolListing>;

export const ToolCall = z.object({
  id: z.string(),
  tool: z.string(),
  /** As the model wrote them, which may not be valid JSON. */
  arguments: z.string(),
  /** Provider data that must be sent back unchanged with the call. */
  extra: z.unknown().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** Text that a tool read from somewhere. Each one becomes a numbered source. */
export const Excerpt = z.object({
  title: z.string(),
  text: z.string(),
  url: z.string().optional(),
  fileId: z.string().optional(),
  page: z.number().int().optional(),
  heading: z.string().optional(),
});
export type Excerpt = z.infer<typeof Excerpt>;

/** Content of files belongs in `excerpts`, never in `text`, so that it can be deleted with them. */
export const ToolResult = z.object({
  ok: z.boolean(),
  text: z.string(),
  excerpts: z.array(Excerpt).optional(),
  /** Shown to the person. They count as made from the same files as the first excerpt. */
  blocks: z.array(Block).optional(),
  /** For the code model. The call is made again with the answer, or else fails with `text`. */
  question: z.object({ goal: z.string(), system: z.string(), text: z.string() }).optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

/** Whose authority a tool runs under, and where. */
export const ToolScope = z.object({
  workspaceId: z.string(),
  personId: z.string(),
  conversationId: z.string(),
});
export type ToolScope = z.infer<typeof ToolScope>;

export const ToolRequest = ToolScope.extend({
  runId: z.string(),
  warrant: Warrant,
  epoch: z.number().int(),
  /** Names the call within its run. Unlike a model's own call id, it is never reused. */
  callKey: z.string(),
  /** Counts the times that the call has been started before. */
  round: z.number().int(),
  tool: z.string(),
  arguments: z.string(),
  /** To the questions that this call has asked so far. */
  answers: z.array(z.string()).optional(),
});
export type ToolRequest = z.infer<typeof ToolRequest>;

/** Whether a call is well formed, and what a person who is asked to approve it should see. */
export type ToolPreview = { ok: true; preview?: string } | { ok: false; text: string };
