import { text } from 'node:stream/consumers';
import { WaggleError } from '@waggle/contracts';
import { z } from 'zod';
import { progress } from '../output.js';
import { describeProfile, describeUsage } from '../runs/describe.js';
import { withTalk, type TalkOptions } from '../talk/talk.js';

export async function ask(given: string | undefined, options: TalkOptions): Promise<void> {
  // In `ask --continue "Why?"` the option has taken the question for its id.
  const taken = options.continue;
  if (given === undefined && typeof taken === 'string' && !z.uuid().safeParse(taken).success) {
    return ask(taken, { ...options, continue: true });
  }

  const question = given ?? (process.stdin.isTTY ? '' : await text(process.stdin));
  if (!question.trim()) {
    throw new WaggleError('BAD_USER_INPUT', 'The message is empty. Use: waggle ask "QUESTION"');
  }

  await withTalk(options, async (talk) => {
    // Agents would stand still with an instance that stops.
    if (!talk.session.temporary) {
      talk.options.leaveAgents = (id) =>
        `Follow them with "waggle runs follow ${id}", or stop them with "waggle runs cancel ${id}".`;
    }
    const { run, exitCode } = await talk.say(question);
    process.exitCode = exitCode;
    if (run.status !== 'COMPLETED') return;
    if (run.profile) progress(`· Answered by ${describeProfile(run.profile)}`);
    progress(`· Run ${run.id}${run.usage.inputTokens > 0 ? `, ${describeUsage(run.usage)}` : ''}`);
  });
}
