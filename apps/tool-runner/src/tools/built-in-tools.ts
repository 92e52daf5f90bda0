import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { checkArguments, parametersOf } from '@waggle/contracts';
import type { Offer, ToolSource } from '../offer.js';
import { TOOLS } from './index.js';
import type { Tool } from './tool.js';

function offerOf(tool: Tool): Offer {
  const { name, description, input, risk, repeatable } = tool;
  const names = [`tool:${name}`];
  const listing = { name, description, parameters: parametersOf(input), risk, repeatable, names };
  return {
    listing,
    async preview(given, call) {
      const checked = checkArguments(listing, input, given);
      return tool.preview?.(checked, call);
    },
    async run(given, call, signal) {
      return tool.run(checkArguments(listing, input, given), call, signal);
    },
  };
}

@Injectable()
export class BuiltInTools implements ToolSource {
  private all?: { tool: Tool; offer: Offer }[];

  constructor(private readonly modules: ModuleRef) {}

  async offers(workspaceId: string): Promise<Offer[]> {
    const all = (this.all ??= TOOLS.map((type) => {
      const tool = this.modules.get(type);
      return { tool, offer: offerOf(tool) };
    }));
    const offered = await Promise.all(
      all.map(async ({ tool }) => (await tool.offered?.({ workspaceId })) ?? true),
    );
    return all.filter((_, index) => offered[index]).map(({ offer }) => offer);
  }
}
