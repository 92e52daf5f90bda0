import { AND, READS_MESSAGE, SKILL_TOOL, type ToolListing } from '@waggle/contracts';
import { refusal, type JsonObject, type Skill } from '@waggle/skills';
import type { Offer } from '../offer.js';
import { messageField } from './input.js';
import { instructionParameters } from './modes/instructions.js';
import { rowFieldsFor, rowParameters } from './rows/parameters.js';

const NO_PARAMETERS = { type: 'object', properties: {} };

/** For a generated skill that has no schema, whose program would otherwise know of no task. */
const REQUEST = {
  type: 'object',
  properties: { request: { type: 'string', description: 'What to work out, with all the facts.' } },
  required: ['request'],
};

export function toolFor({ mode, executor }: Skill, tools: Offer[]): Offer | undefined {
  if (mode !== 'builtin_tool') return undefined;
  const tool = tools.find(({ listing }) => listing.name === executor);
  if (tool) return tool;
  const names = tools.map(({ listing }) => listing.name).join(', ');
  throw refusal(`executor: this workspace has no tool ${executor}. It has ${names}.`);
}

function parametersOf(skill: Skill, tool?: ToolListing): JsonObject {
  if (skill.mode === 'instructions') return instructionParameters(skill);
  const schema = skill.input?.json ?? tool?.parameters;
  const rows = rowFieldsFor(skill);
  if (skill.takesMessage) {
    // It throws if a message is not enough.
    messageField(schema, rows);
    if (rows.length === 0) return NO_PARAMETERS;
    const { $defs, definitions } = schema ?? {};
    return { type: 'object', properties: rowParameters(skill), $defs, definitions };
  }
  const parameters = { ...NO_PARAMETERS, ...(schema ?? (skill.mode === 'generated' && REQUEST)) };
  return { ...parameters, properties: { ...parameters.properties, ...rowParameters(skill) } };
}

function sentence(text: string): string {
  return /[.!?。！？]$/.test(text) ? text : `${text}.`;
}

/**
 * A skill as a tool. A program sees nothing that lasts as writable, so it is safe to run twice. A
 * skill that calls a tool is as risky as that tool, and needs its grant as well.
 */
export function listingOf(skill: Skill, groupNames: string[], tool?: ToolListing): ToolListing {
  const { name, description, trigger, takesMessage } = skill;
  const sentences = [description, trigger && `Use for: ${trigger}`, takesMessage && READS_MESSAGE];
  return {
    name: SKILL_TOOL + name,
    description: sentences.flatMap((text) => (text ? sentence(text) : [])).join(' '),
    parameters: parametersOf(skill, tool),
    names: [`skill:${name}`, ...groupNames, ...(tool ? [AND, ...tool.names] : [])],
    risk: tool?.risk ?? 'read',
    repeatable: tool?.repeatable ?? true,
  };
}
