import { WaggleError } from '@waggle/contracts';
import { progress } from '../output.js';
import type { SlashCommand } from '../talk/slash-commands.js';

export const RESEARCH_COMMANDS: SlashCommand[] = [
  {
    name: 'research',
    argument: 'TEXT',
    help: 'research a question, and write a report',
    run(chat, question) {
      if (!question) throw new WaggleError('BAD_USER_INPUT', 'Say what about: /research QUESTION');
      return chat.say(question, 'RESEARCH');
    },
  },
  {
    name: 'review',
    argument: '[on|off]',
    help: 'show or set whether a plan of research waits for you',
    run({ talk: { options } }, typed) {
      if (!/^(?:on|off|)$/i.test(typed)) {
        throw new WaggleError('BAD_USER_INPUT', 'Use /review on or /review off.');
      }
      if (typed) options.reviewPlan = typed.toLowerCase() === 'on';
      progress(`Review of plans: ${options.reviewPlan ? 'on' : 'off'}.`);
    },
  },
];
