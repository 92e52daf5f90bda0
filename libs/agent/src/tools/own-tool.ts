import {
  checkArguments,
  parametersOf,
  readArguments,
  WaggleError,
  type EventOf,
  type ToolSpec,
} from '@waggle/contracts';
import type { z } from 'zod';
import type { AgentRun, Wait } from '../agent-run.js';
import type { Call } from '../state/state.js';

export type CallResult = Omit<EventOf<'tool.finished'>, 'type' | 'key' | 'tool' | 'ms' | 'blocks'>;
/** Nothing means that the call has moved on by itself. */
export type Advanced = CallResult | Wait | undefined;

/** A tool that works on the run itself, and so runs in the loop. It may take several passes. */
export interface OwnTool extends ToolSpec {
  advance(agent: AgentRun, call: Call): Promise<Advanced>;
}

export function ownTool<Input extends z.ZodObject>(tool: {
  name: string;
  description: string;
  input: Input;
  advance(input: z.output<Input>, agent: AgentRun, call: Call): Advanced | Promise<Advanced>;
}): OwnTool {
  const spec = {
    name: tool.name,
    description: tool.description,
    parameters: parametersOf(tool.input),
  };
  return {
    ...spec,
    async advance(agent, call) {
      try {
        const input = checkArguments(spec, tool.input, readArguments(spec, call.arguments));
        return await tool.advance(input, agent, call);
      } catch (error) {
        if (error instanceof WaggleError) return { ok: false, text: error.message };
        throw error;
      }
    },
  };
}
