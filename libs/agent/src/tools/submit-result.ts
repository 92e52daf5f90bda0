import { z } from 'zod';
import { ownTool } from './own-tool.js';

export const submitResult = ownTool({
  name: 'submit_result',
  description: 'End your task with its result: an object with the fields that you were asked for.',
  input: z.strictObject({ result: z.record(z.string(), z.unknown()) }),

  advance({ result }, agent) {
    const missing = agent.progress.queued.returns?.filter((field) => !Object.hasOwn(result, field));
    if (missing?.length) {
      return { ok: false, text: `The result lacks ${missing.join(', ')}. Submit it again, whole.` };
    }
    agent.record({ type: 'result.submitted', result });
    return { ok: true, text: 'Submitted.' };
  },
});
