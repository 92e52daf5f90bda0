import { consult, readJson, type AgentRun, type Question, type Wait } from '@waggle/agent';
import type { z } from 'zod';
import { sentBack } from './prompts.js';

const TRIES = 3;

/** `error`: the model could not be asked. `faults`: what was wrong with its last reply. */
export type Asked<Value> =
  { value: Value } | { error: string } | { faults: string } | Wait | undefined;

/**
 * Asks for JSON in plain words, which every provider can do. A reply that does not fit the schema,
 * or that has faults, goes back to the model with them.
 */
export async function askFor<Value>(
  agent: AgentRun,
  question: Question,
  schema: z.ZodType<Value>,
  faultsOf: (value: Value) => string[] = () => [],
): Promise<Asked<Value>> {
  let { text } = question;
  for (let tries = 1; ; tries++) {
    const reply = await consult(agent, { ...question, key: `${question.key} ${tries}`, text });
    if (!reply || !('text' in reply)) return reply;
    const read = readJson(reply.text, schema);
    const faults = 'error' in read ? read.error : faultsOf(read.value).join('\n');
    if (!faults) return read;
    if (tries === TRIES) return { faults };
    text = sentBack(question.text, reply.text, faults);
  }
}

/** True while there is no answer yet, and the loop must wait or stop. */
export function isPending(asked: object | undefined): asked is Wait | undefined {
  return !asked || 'waitingFor' in asked;
}
