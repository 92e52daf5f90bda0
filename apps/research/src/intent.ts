import { consultant, recentTalk, talkAsText, type AgentRun, type Outcome } from '@waggle/agent';
import { Intent } from '@waggle/contracts';
import { z } from 'zod';
import { askFor, isPending } from './ask-for.js';
import { answer, enter, questionOf } from './progress.js';
import { CLASSIFY, sections } from './prompts.js';

const Understanding = z.object({
  intent: z.enum([...Intent.options, 'unclear']),
  question: z.string().trim().nullish(),
  ask: z.string().trim().nullish(),
});

export async function classify(agent: AgentRun): Promise<Outcome> {
  const lines = recentTalk(agent.state);
  const asWritten =
    questionOf(agent) || lines.findLast(({ speaker }) => speaker === 'Person')?.text;
  const goOn = (question = asWritten ?? '', intent: Intent = 'survey') =>
    enter(agent, { phase: 'PLANNING', question, intent });
  const { offline, contextTokens } = (await consultant(agent, 'fast')).info;
  if (offline) return goOn();

  const mayAsk = agent.state.before?.research?.phase !== 'ASKED_BACK';
  const text = sections({
    Conversation: talkAsText(lines, contextTokens / 2),
    'The agent has put the request as': questionOf(agent),
    Note: mayAsk ? '' : 'The person has been asked back already. Do not choose unclear.',
  });
  const goal = 'Understand what is asked';
  const question = { key: 'intent', goal, purpose: 'fast', system: CLASSIFY, text } as const;
  const asked = await askFor(agent, question, Understanding);
  if (isPending(asked)) return asked;
  if ('error' in asked)
    return { status: 'FAILED', error: `Research could not start. ${asked.error}` };
  if ('faults' in asked) return goOn();

  const { intent, question: whole, ask } = asked.value;
  if (intent !== 'unclear') return goOn(whole || asWritten, intent);
  return ask && mayAsk ? answer(agent, ask, { phase: 'ASKED_BACK' }) : goOn(whole || asWritten);
}
