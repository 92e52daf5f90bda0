import { hash } from 'node:crypto';
import { Risk, type ToolListing } from '@waggle/contracts';
import { z } from 'zod';
import { addressKey, type Address } from './input.js';

/** As much of a description as a model is given. */
const DESCRIPTION_CHARS = 2000;
/** What the tool-runner adds to each listing. */
const FRAME_BYTES = 150;

/** A tool as its server lists it. */
export interface McpDefinition {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** What the server says of its risk. Admins are shown it, and nothing else rests on it. */
  hint?: Risk;
  /** Of all that the server says of the tool, and of where the server is. */
  fingerprint: string;
}

/** What an admin has said of a tool, and which definition they had before them. */
export const Choices = z.array(
  z.object({ name: z.string(), enabled: z.boolean(), risk: Risk, fingerprint: z.string() }),
);
export type Choice = z.infer<typeof Choices>[number];

export interface Standing {
  enabled: boolean;
  risk: Risk;
  /** The lower risk that an admin gave to an earlier definition, and that no longer holds. */
  lapsedRisk?: Risk;
}

export interface McpTool extends McpDefinition, Standing {
  listing: ToolListing;
  /** It is on, but past the size that a workspace's tools may have together. */
  leftOut: boolean;
}

interface Listed {
  name: string;
  title?: string;
  description?: string;
  inputSchema: Record<string, unknown>;
  outputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

interface Server {
  name: string;
  plugin: string | null;
  enabled: boolean;
  tools: McpDefinition[];
  choices: Choice[];
}

export function definitionOf(address: Address, tool: Listed): McpDefinition {
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  const said = [name, title, description, inputSchema, outputSchema, annotations];
  const { readOnlyHint, destructiveHint } = annotations ?? {};
  return {
    name,
    description: description ?? title ?? '',
    inputSchema,
    hint: readOnlyHint ? 'read' : destructiveHint ? 'destructive' : undefined,
    fingerprint: hash('sha256', addressKey(address) + JSON.stringify(said)),
  };
}

/** A changed definition loses a lowered risk. It stays off, or destructive. */
export function standingOf(choices: Choice[], { name, fingerprint }: McpDefinition): Standing {
  const choice = choices.find((each) => each.name === name);
  if (!choice) return { enabled: true, risk: 'external' };
  const { enabled, risk } = choice;
  const lapsed = choice.fingerprint !== fingerprint && (risk === 'read' || risk === 'write');
  return lapsed ? { enabled, risk: 'external', lapsedRisk: risk } : { enabled, risk };
}

export function grantNames(server: Pick<Server, 'name' | 'plugin'>, tool?: string): string[] {
  return [
    ...(tool ? [`mcp:${server.name}/${tool}`] : []),
    `mcp:${server.name}`,
    ...(server.plugin ? [`plugin:${server.plugin}`] : []),
  ];
}

function listingOf(server: Server, tool: McpDefinition, risk: Risk): ToolListing {
  const { $schema, ...parameters } = tool.inputSchema;
  return {
    name: `${server.name}__${tool.name}`,
    description: tool.description.slice(0, DESCRIPTION_CHARS).toWellFormed(),
    parameters: { ...parameters, properties: parameters.properties ?? {} },
    names: grantNames(server, tool.name),
    risk,
    repeatable: risk === 'read',
  };
}

/** Each server with its tools. Older servers have the first claim on `maxBytes`. */
export function toolsOf<Each extends Server>(servers: Each[], maxBytes: number) {
  let left = maxBytes;
  return servers.map((server) => {
    const tools = server.tools.map((tool): McpTool => {
      const standing = standingOf(server.choices, tool);
      const listing = listingOf(server, tool, standing.risk);
      const isOn = server.enabled && standing.enabled;
      const bytes = isOn ? Buffer.byteLength(JSON.stringify(listing)) + FRAME_BYTES : 0;
      const leftOut = bytes > left;
      if (!leftOut) left -= bytes;
      return { ...tool, ...standing, listing, leftOut };
    });
    return { server, tools };
  });
}
