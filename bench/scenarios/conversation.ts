import { checkedRun } from '../measure/load.js';
import { median } from '../measure/statistics.js';
import { WaggleUser } from '../sides/waggle-user.js';
import type { Scenario } from './scenario.js';

const LENGTHS = [10, 100];
/** One turn alone would be mostly noise. */
const TURNS_TIMED = 5;

export const conversation: Scenario = async (rig, report) => {
  const { stack } = await rig.waggle();
  const conversations = await rig.repeat(async () => {
    const user = new WaggleUser(stack);
    const goingOn = { ask: (message: string) => user.ask(message, user.conversationId) };
    const firstTokenMs: number[] = [];
    try {
      while (firstTokenMs.length < rig.size(Math.max(...LENGTHS)) + TURNS_TIMED) {
        firstTokenMs.push(await checkedRun(goingOn, { tokens: 200 }));
      }
    } finally {
      await user.close();
    }
    return firstTokenMs;
  });

  for (const length of LENGTHS) {
    const from = rig.size(length);
    const times = conversations.map((turns) => median(turns.slice(from, from + TURNS_TIMED)));
    report.add(`First token after ${length} turns, ms`, times);
  }
};
