import type { Kit } from '@waggle/agent';
import { AND, type ToolListing } from '@waggle/contracts';
import { listed } from './prompts.js';

export function toolNamed({ catalog, skills }: Kit, name: string): ToolListing | undefined {
  return catalog.find((tool) => tool.name === name) ?? skills.withTool(name)?.tool;
}

/** What a step can be given: of the tools and skills on offer to the run, those that only read. */
export function stepTools(kit: Kit): ToolListing[] {
  const offered = kit.prefix.tools.flatMap(({ name }) => toolNamed(kit, name) ?? []);
  return offered.filter(({ name, risk }) => risk === 'read' && name !== 'propose_memory');
}

/** The narrowest rules that grant a tool: the first name of each thing that it needs. */
export function rulesFor({ names }: ToolListing): string[] {
  return names.filter((_, index) => index === 0 || names[index - 1] === AND);
}

export function toolsAsText(tools: ToolListing[]): string {
  return listed(tools.map(({ name, description }) => `${name}: ${description}`)) || 'None.';
}
