import {
  parametersOf,
  parseArguments,
  WaggleError,
  type ToolListing,
  type ToolPreview,
  type ToolResult,
  type ToolScope,
} from '@waggle/contracts';
import { TOOLS } from './tools/index.js';
import type { Tool } from './tools/tool.js';

type Caller = Omit<ToolScope, 'conversationId'>;
type Refusal = { ok: false; text: string };

/** An outage is not the model's to mend, so it is thrown like any unexpected failure. */
function refusal(error: unknown): Refusal {
  if (error instanceof WaggleError && error.code !== 'UNAVAILABLE') {
    return { ok: false, text: error.message };
  }
  throw error;
}

/** The one rule for both listing and running. */
async function isOffered(tool: Tool, caller: Caller): Promise<boolean> {
  return tool.offered?.(caller) ?? true;
}

/** Lists, checks and runs tools. A model's mistake is a result that says how to mend the call. */
export class Toolbox {
  private readonly listings: ToolListing[];

  constructor(private readonly tools: Tool[]) {
    this.listings = tools.map((tool) => {
      const { name, description, risk, repeatable } = tool;
      return { name, description, parameters: parametersOf(tool), risk, repeatable };
    });
  }

  async list(caller: Caller): Promise<ToolListing[]> {
    const offered = await Promise.all(this.tools.map((tool) => isOffered(tool, caller)));
    return this.listings.filter((_, index) => offered[index]);
  }

  /** Validates a call without running it. */
  async preview(scope: ToolScope, name: string, argumentsText: string): Promise<ToolPreview> {
    try {
      const tool = await this.find(scope, name);
      const input = parseArguments(tool, argumentsText);
      return { ok: true, preview: await tool.preview?.(input, scope) };
    } catch (error) {
      return refusal(error);
    }
  }

  async run(
    scope: ToolScope,
    name: string,
    argumentsText: string,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    try {
      const tool = await this.find(scope, name);
      return await tool.run(parseArguments(tool, argumentsText), scope, signal);
    } catch (error) {
      return refusal(error);
    }
  }

  private async find(caller: Caller, name: string): Promise<Tool> {
    const tool = this.tools.find((candidate) => candidate.name === name);
    if (tool && (await isOffered(tool, caller))) return tool;
    const names = (await this.list(caller)).map((listing) => listing.name);
    throw new WaggleError('NOT_FOUND', `There is no tool "${name}". Use ${names.join(', ')}.`);
  }
}

export const toolboxProviders = [
  ...TOOLS,
  { provide: Toolbox, useFactory: (...tools: Tool[]) => new Toolbox(tools), inject: TOOLS },
];
