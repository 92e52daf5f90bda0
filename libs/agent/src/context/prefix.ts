import type { ToolListing, ToolSpec } from '@waggle/contracts';
import type { ModelRequest } from '@waggle/models';
import { partOf, type Part } from '@waggle/runs';
import type { Progress } from '../state/state.js';
import type { Context } from './assembler.js';
import { sizeOfText, total, type Size } from './size.js';

/** What every request of a run starts with. It is stored once, as a part. */
export interface Prefix {
  system: string;
  tools: ToolSpec[];
  part: Part;
  size: Size;
}

/** Providers wrap each tool, and add instructions on how to call them. */
const TOOL_FRAME: Size = { tokens: 10, bytes: 48 };

export function prefixOf(system: string, offered: (ToolSpec | ToolListing)[]): Prefix {
  const tools = offered.map(({ name, description, parameters }) => ({
    name,
    description,
    parameters,
  }));
  const part = partOf(JSON.stringify({ system, tools }));
  const size = total([sizeOfText(part.content), ...tools.map(() => TOOL_FRAME)]);
  return { system, tools, part, size };
}

export function readPrefix({ content }: Part): Prefix {
  const { system, tools } = JSON.parse(content) as Prefix;
  return prefixOf(system, tools);
}

export function requestOf(
  { system, tools }: Prefix,
  { messages }: Context,
  { closing, queued }: Progress,
  maxOutputTokens: number,
): ModelRequest {
  const { effort } = queued;
  return { system, tools, messages, answerOnly: Boolean(closing), maxOutputTokens, effort };
}
