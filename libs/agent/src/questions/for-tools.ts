import type { ToolResult } from '@waggle/contracts';
import type { AgentRun, Wait } from '../agent-run.js';
import type { Call } from '../state/state.js';
import { finish } from '../steps/finish-call.js';
import { consult } from './consult.js';

/*
 * A tool may answer with a question for the code model. The loop asks it, and makes the call again
 * with the answers so far. They are in the journal, so none is paid for twice.
 */

function stageKey({ key }: Call, answered: number): string {
  return answered === 0 ? key : `${key}/${answered}`;
}

function questionKey(call: Call, answered: number): string {
  return `tool ${stageKey(call, answered)}`;
}

function answersTo({ progress }: AgentRun, call: Call): string[] {
  const answers: string[] = [];
  for (;;) {
    const { answer } = progress.questions.get(questionKey(call, answers.length)) ?? {};
    if (!answer || answer.error) return answers;
    answers.push(answer.text);
  }
}

/** Each time that the call is made with one more answer, it has a claim of its own. */
export function stageOf(agent: AgentRun, call: Call): { callKey: string; answers?: string[] } {
  const answers = answersTo(agent, call);
  const callKey = stageKey(call, answers.length);
  return answers.length > 0 ? { callKey, answers } : { callKey };
}

/** Ends the call with this result, unless it holds a question that the model then answers. */
export async function takeResult(
  agent: AgentRun,
  call: Call,
  { question, ...result }: ToolResult,
  ms: number,
): Promise<Wait | undefined> {
  if (!question) return finish(agent, call, result, ms);
  const key = questionKey(call, answersTo(agent, call).length);
  const consulted = await consult(agent, { ...question, key, purpose: 'code' });
  if (!consulted || 'text' in consulted) return undefined;
  if ('waitingFor' in consulted) return consulted;
  return finish(agent, call, { ok: false, text: `${result.text} ${consulted.error}` }, ms);
}
