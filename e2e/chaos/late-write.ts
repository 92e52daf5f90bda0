import { until, type MockProvider, type Stack } from '@waggle/testing';
import { lockTable } from './servers.js';

const STALE = 'From the old owner.';

/**
 * The one schedule in which only the epoch stops a write: the old owner's arrives after another
 * worker has claimed the run, and before that one has written. Earlier the run's status would stop
 * it, and later the number of its last event. It must also be a write in mid-run, since the wake
 * counter stops one that parks or ends. Random faults all but never hit this window, so two table
 * locks hold it open.
 *
 * It needs an idle stack with one router, and adds a second. True if the stale write was stored.
 */
export async function lateWriteIsStored(stack: Stack, provider: MockProvider): Promise<boolean> {
  const { driver } = stack;
  const oldOwner = stack.processes.find(({ names }) => names.includes('router'))!;
  let endReply = () => {};
  const holdAfterText = new Promise<void>((resolve) => (endReply = resolve));
  provider.script({ text: STALE, toolCalls: [{ tool: 'current_time' }], holdAfterText });
  const runId = await driver.send('answer-late');
  await driver.events(runId, { isLast: ({ type }) => type === 'TextDelta' });

  // A reply is stored together with its usage.
  const usage = await lockTable(stack, 'usage');
  endReply();
  const lateWrite = await usage.blocked();
  oldOwner.signal('SIGSTOP');

  // A router that has just started stores its prompt's prefix before its first event.
  const parts = await lockTable(stack, 'parts');
  await stack.spawn(oldOwner.names);
  await parts.blocked();

  await usage.release();
  const isActive = `SELECT FROM pg_stat_activity WHERE pid = $1 AND state = 'active'`;
  await until(async () => (await stack.sql(isActive, [lateWrite])).length === 0);
  await parts.release();
  oldOwner.signal('SIGCONT');

  const { status, answer, error } = await driver.ended(runId);
  if (status !== 'COMPLETED') throw new Error(`The run with the late write is ${status}: ${error}`);
  return answer!.includes(STALE);
}
