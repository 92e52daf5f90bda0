import { checkArguments, readArguments, type ToolListing } from '@waggle/contracts';
import { TextIndex } from '@waggle/knowledge';
import { z } from 'zod';
import { prefixOf, type Prefix } from '../context/prefix.js';
import { unlessMalformed } from '../skills/calls.js';
import type { Call } from '../state/state.js';
import type { Kit } from './kit.js';
import { ownTool, type OwnTool } from './own-tool.js';

const FOUND = 5;
const SERVER = /^mcp:([^/]+)$/;

const ToolUse = z.strictObject({
  name: z.string().min(1),
  input: z.looseObject({}).optional().describe("Fits the tool's parameters."),
});

/** A call that names a tool of the workspace becomes one of that tool before it gets here. */
const useTool = ownTool({
  name: 'use_tool',
  description: 'Call a tool that find_tools gave.',
  input: ToolUse,
  advance: ({ name }) => ({ ok: false, text: `Call ${name} itself, if it is on offer.` }),
});

const fitted = new WeakMap<Prefix, { prefix: Prefix; finder: OwnTool[] }>();

function serverOf({ names }: ToolListing): string[] {
  return names.flatMap((name) => SERVER.exec(name)?.[1] ?? []);
}

function findTools(tools: ToolListing[]): OwnTool {
  const servers = [...new Set(tools.flatMap(serverOf))].join(', ');
  let index: TextIndex<ToolListing> | undefined;
  return ownTool({
    name: 'find_tools',
    description: `Search ${tools.length} more tools by keywords, if none on offer fits. They are of: ${servers}.`,
    input: z.strictObject({ query: z.string().min(1) }),
    advance({ query }) {
      index ??= new TextIndex(
        tools,
        ({ name, description }) => `${name} ${name.replace(/[_.-]+/g, ' ')} ${description}`,
      );
      const lines = index
        .best(query, FOUND)
        .map(({ name, description, parameters }) =>
          JSON.stringify({ name, description, parameters }),
        );
      if (lines.length === 0) return { ok: true, text: 'None matches. Try other words.' };
      return { ok: true, text: ['Best first. Call one through use_tool.', ...lines].join('\n') };
    },
  });
}

function fit({ prefix, catalog }: Kit, limit: number) {
  const offered = new Set(prefix.tools.map(({ name }) => name));
  const served = catalog.filter((tool) => offered.has(tool.name) && serverOf(tool).length > 0);
  const moved = served.slice(limit - prefix.tools.length - 2);
  if (moved.length === 0) return { prefix, finder: [] };
  for (const { name } of moved) offered.delete(name);
  const finder = [findTools(moved), useTool];
  const kept = prefix.tools.filter(({ name }) => offered.has(name));
  return { prefix: prefixOf(prefix.system, [...kept, ...finder]), finder };
}

/** Providers refuse a request with too many tools, so the last MCP tools are searched for instead. */
export function withinLimit(kit: Kit, limit: number): Kit {
  if (kit.prefix.tools.length <= limit) return kit;
  const { prefix, finder } = fitted.get(kit.prefix) ?? fit(kit, limit);
  fitted.set(kit.prefix, { prefix, finder });
  return { ...kit, prefix, own: [...kit.own, ...finder] };
}

/** A call through `use_tool` as the tool-runner and an approver get it. */
export function resolveToolUse({ own }: Kit, call: Call): Call {
  if (call.tool !== useTool.name) return call;
  const use = unlessMalformed(() =>
    checkArguments(useTool, ToolUse, readArguments(useTool, call.arguments)),
  );
  if (!use || own.some(({ name }) => name === use.name)) return call;
  return { ...call, tool: use.name, arguments: JSON.stringify(use.input ?? {}) };
}
