import { until, type MockProvider, type Stack } from '@waggle/testing';
import { lockTable } from './servers.js';

const STALE = 'From the old owner.';
const FRESH = 'From the new owner.';

/**
 * The one schedule in which only the epoch stops a write: the old owner's arrives after another
 * worker has claimed the run, and before that one has written. Earlier the run's status would stop
 * it, and later the number of its last event. Random faults all but never hit this window, so two
 * table locks hold it open.
 *
 * It needs an idle stack with one router, and adds a second. True if the stale write was stored.
 */
export async function lateWriteIsStored(stack: Stack, provider: MockProvider): Promise<boolean> {
  const oldOwner = stack.processes.find(({ names }) => names.includes('router'))!;
  provider.script({ text: STALE });

  // A reply is stored together with its usage.
  const usage = await lockTable(stack, 'usage');
  const runId = await stack.driver.send('Who answers?');
  const lateWrite = await usage.blocked();
  oldOwner.signal('SIGSTOP');

  // A router that has just started stores its prompt's prefix before its first event.
  const parts = await lockTable(stack, 'parts');
  await stack.spawn(['router']);
  await parts.blocked();

  await usage.release();
  const isActive = `SELECT FROM pg_stat_activity WHERE pid = $1 AND state = 'active'`;
  await until(async () => (await stack.sql(isActive, [lateWrite])).length === 0);
  const stored = (await stack.driver.run(runId)).answer === STALE;

  if (!stored) provider.script({ text: FRESH });
  await parts.release();
  oldOwner.signal('SIGCONT');
  return (await stack.driver.ended(runId)).answer !== FRESH;
}
