import { z } from 'zod';
import { ownTool } from './own-tool.js';

export const deepResearch = ownTool({
  name: 'deep_research',
  description:
    'Hand over to planned research that ends in a cited report, which becomes your answer. Slow and costly: only for broad questions that need many sources.',
  input: z.strictObject({ question: z.string().trim().min(1) }),

  advance({ question }, { progress, record }) {
    if (progress.research) {
      return { ok: false, text: 'A turn can research once. Go on with your other tools.' };
    }
    record({ type: 'research.advanced', phase: 'CLASSIFYING', question });
    return { ok: true, text: 'Research has taken over.' };
  },
});
