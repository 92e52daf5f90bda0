import { WaggleError } from '@waggle/contracts';
import { progress } from '../output.js';
import { EXIT } from '../runs/follow.js';
import { Chat } from '../talk/chat.js';
import { takeLine } from '../talk/slash-commands.js';
import { withTalk, type TalkOptions } from '../talk/talk.js';
import { readLine } from '../terminal/keyboard.js';

/** A person can react to a failure. A script's later lines would build on it, so they are not run. */
async function converse(chat: Chat, typed: boolean): Promise<void> {
  const history: string[] = [];
  await chat.catchUp();
  while (!chat.ended && (typed || chat.exitCode === EXIT.completed)) {
    if (typed) progress('');
    const line = await readLine('> ', { history });
    if (line === undefined) return;
    if (!line.trim()) continue;
    try {
      await takeLine(chat, line);
    } catch (error) {
      if (!typed || !(error instanceof WaggleError)) throw error;
      progress(error.message);
    }
  }
}

export function chat(options: TalkOptions): Promise<void> {
  return withTalk(options, async (talk) => {
    const typed = process.stdin.isTTY;
    if (typed) progress('Type a message, or /help. Ctrl-C stops an answer, and Ctrl-D leaves.');
    talk.options.leaveAgents = () => '/wait follows them, and /cancel stops them.';
    const chat = new Chat(talk);
    await converse(chat, typed);
    // Agents would stand still with an instance that stops.
    if (talk.session.temporary && chat.exitCode !== EXIT.waiting) await chat.waitForAgents();
    if (!typed) process.exitCode = chat.exitCode;
    if (talk.conversationId) progress(`To go on: waggle chat --continue ${talk.conversationId}`);
  });
}
