import assert from 'node:assert/strict';
import { answerTo, messageFor, type Script } from '../model/script.js';
import type { Transport, User } from '../sides/side.js';

export interface Workload {
  script: Script;
  /** Each starts its next run when its last has ended. */
  users: number;
  /** In all. */
  runs: number;
  transport?: Transport;
}

/** Gives the milliseconds to the first token. Rejects unless the run went exactly as scripted. */
export async function checkedRun(user: Pick<User, 'ask'>, script: Script): Promise<number> {
  const seen = { text: '', steps: 0, ended: false };
  let firstTokenMs: number | undefined;
  const start = performance.now();

  for await (const sight of user.ask(messageFor(script))) {
    if (sight.type === 'text') {
      firstTokenMs ??= performance.now() - start;
      seen.text += sight.text;
    } else if (sight.type === 'tool') {
      assert.ok(sight.ok, 'A tool call failed.');
      seen.steps++;
    } else {
      assert.ok(!sight.error, `A run failed: ${sight.error}`);
      seen.ended = true;
    }
  }
  const scripted = { text: answerTo(script).join(''), steps: script.steps ?? 0, ended: true };
  assert.deepEqual(seen, scripted);
  return firstTokenMs ?? Number.NaN;
}

/** Gives each run's milliseconds to its first token. */
export async function applyLoad(
  target: { user(transport?: Transport): User },
  { script, users, runs, transport }: Workload,
): Promise<number[]> {
  const firstTokenMs: number[] = [];
  let left = runs;

  async function work(user: User) {
    try {
      while (left-- > 0) firstTokenMs.push(await checkedRun(user, script));
    } finally {
      left = 0;
      await user.close();
    }
  }
  await Promise.all(Array.from({ length: users }, () => work(target.user(transport))));
  return firstTokenMs;
}
