import { z } from 'zod';
import { findResult } from '../context/live-entries.js';
import { RESULT_GONE } from '../prompts.js';
import { ownTool } from './own-tool.js';

export const readResult = ownTool({
  name: 'read_result',
  description: 'Read more of a tool result that says it was cut short or left out.',
  input: z.strictObject({ result: z.string(), offset: z.int().min(0).optional() }),

  advance({ result, offset = 0 }, { state }) {
    const stored = findResult(state, result)?.result;
    if (!stored) return { ok: false, text: RESULT_GONE };
    const continues = { result: stored.continues?.result ?? result, offset };
    return { ok: true, text: `Read result ${result} from character ${offset}.`, continues };
  },
});
