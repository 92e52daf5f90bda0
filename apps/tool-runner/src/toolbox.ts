import type { Type } from '@nestjs/common';
import {
  APPROVAL_REASON,
  readArguments,
  WaggleError,
  type ToolListing,
  type ToolPreview,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { CommandTools } from './commands/command-tools.js';
import { McpTools } from './mcp/mcp-tools.js';
import type { Offer, ToolSource } from './offer.js';
import { SkillTools } from './skills/skill-tools.js';
import { BuiltInTools } from './tools/built-in-tools.js';
import { TOOLS } from './tools/index.js';

/** Every kind of tool. Of two tools with one name, the earlier kind's holds. */
const SOURCES: Type<ToolSource>[] = [BuiltInTools, McpTools, SkillTools, CommandTools];

const REASON = {
  type: 'string',
  description: 'Why, in one sentence, for an approver who cannot see this conversation.',
};

/** An outage is not the model's to mend, so it is thrown like any unexpected failure. */
function refusal(error: unknown): { ok: false; text: string } {
  if (error instanceof WaggleError && error.code !== 'UNAVAILABLE') {
    return { ok: false, text: error.message };
  }
  throw error;
}

export function withReason(listing: ToolListing): ToolListing {
  if (listing.risk === 'read') return listing;
  const properties = { ...(listing.parameters.properties as object), [APPROVAL_REASON]: REASON };
  return { ...listing, parameters: { ...listing.parameters, properties } };
}

function argumentsFor({ listing }: Offer, call: ToolRequest): Record<string, unknown> {
  const { [APPROVAL_REASON]: reason, ...given } = readArguments(listing, call.arguments);
  return given;
}

/** Lists, checks and runs tools. A model's mistake is a result that says how to mend the call. */
export class Toolbox {
  constructor(private readonly sources: ToolSource[]) {}

  /** All that the workspace has, whoever may use it. */
  async list(workspaceId: string): Promise<ToolListing[]> {
    const offers = await Promise.all(this.sources.map((source) => source.offers(workspaceId)));
    const byName = new Map<string, ToolListing>();
    for (const { listing } of offers.flat()) {
      if (!byName.has(listing.name)) byName.set(listing.name, withReason(listing));
    }
    return [...byName.values()];
  }

  async find({ workspaceId, tool }: ToolRequest): Promise<Offer> {
    for (const source of this.sources) {
      const offer = (await source.offers(workspaceId)).find(({ listing }) => listing.name === tool);
      const found = offer ?? (await source.unlisted?.(workspaceId, tool));
      if (found) return found;
    }
    throw new WaggleError('NOT_FOUND', `The tool ${tool} is no longer available.`);
  }

  /** Validates a call without running it. */
  async preview(offer: Offer, call: ToolRequest): Promise<ToolPreview> {
    try {
      return { ok: true, preview: await offer.preview(argumentsFor(offer, call), call) };
    } catch (error) {
      return refusal(error);
    }
  }

  async run(offer: Offer, call: ToolRequest, signal: AbortSignal): Promise<ToolResult> {
    try {
      return await offer.run(argumentsFor(offer, call), call, signal);
    } catch (error) {
      return refusal(error);
    }
  }
}

export const toolboxProviders = [
  ...TOOLS,
  ...SOURCES,
  {
    provide: Toolbox,
    useFactory: (...sources: ToolSource[]) => new Toolbox(sources),
    inject: SOURCES,
  },
];
