import type { Kit } from '@waggle/agent';
import type { ToolListing } from '@waggle/contracts';
import { listed } from './prompts.js';

/** What a step can be given: of the tools on offer to the run, those that change nothing. */
export function stepTools({ catalog, prefix }: Kit): ToolListing[] {
  const offered = new Set(prefix.tools.map(({ name }) => name));
  return catalog.filter(({ name, risk }) => risk === 'read' && offered.has(name));
}

export function toolsAsText(tools: ToolListing[]): string {
  return listed(tools.map(({ name, description }) => `${name}: ${description}`)) || 'None.';
}
