import {
  citationsSoFar,
  openingWithin,
  sizeOfText,
  type AgentRun,
  type Question,
} from '@waggle/agent';
import type { Citation, Span, Task } from '@waggle/contracts';
import type { Model } from '@waggle/models';
import { findingsOf } from './progress.js';
import { stepsAsText } from './prompts.js';

/** The shares of a model's window that findings and passages may fill. */
const FINDINGS_SHARE = 0.4;
const PASSAGES_SHARE = 0.2;

/** These steps with their findings or their failure, cut to fit this model. */
export function findingsFor(steps: Task[], { info }: Model): string {
  let room = info.contextTokens * FINDINGS_SHARE;
  const sizeOf = (task: Task) => sizeOfText(findingsOf(task)).tokens;
  // What a short one leaves of its share goes to the longer ones.
  const shares = new Map<Task, number>();
  for (const task of steps.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    const share = room / (steps.length - shares.size);
    shares.set(task, share);
    room -= Math.min(share, sizeOf(task));
  }
  return stepsAsText(steps, (task) => openingWithin(findingsOf(task), shares.get(task) ?? 0));
}

/** The passages that these citations point at, by source, as far as they fit this model. */
export function passagesFor(citations: Citation[], { info }: Model): Question['sources'] {
  const sources = new Map<string, { id: string; number: number; spans: Span[] }>();
  // No script takes much more than a token for a character.
  let room = info.contextTokens * PASSAGES_SHARE;
  for (const { sourceId: id, number, span } of citations) {
    if (!id || !span) continue;
    const source = sources.get(id) ?? { id, number, spans: [] };
    if (source.spans.some(([start]) => start === span[0])) continue;
    room -= span[1] - span[0];
    if (room < 0) break;
    source.spans.push(span);
    sources.set(id, source);
  }
  return [...sources.values()];
}

export function citationsInFindings(agent: AgentRun): Promise<Citation[]> {
  return citationsSoFar(agent, agent.progress.plan.map(findingsOf).join('\n\n'));
}
