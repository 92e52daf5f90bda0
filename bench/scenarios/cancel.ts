import assert from 'node:assert/strict';
import type { Driver } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

/** From `cancelRun`, in the middle of an answer, until the subscription has ended. */
async function timeCancel(driver: Driver): Promise<number> {
  const runId = await driver.send(messageFor({ tokens: 200, pauseMs: 200 }));
  let cancelledAt: number | undefined;
  let outcome: string | undefined;
  for await (const { type, status } of driver.follow(runId)) {
    if (type === 'TextDelta' && !cancelledAt) {
      cancelledAt = performance.now();
      await driver.cancel(runId);
    }
    if (type === 'RunFinished') outcome = status;
  }
  assert.ok(cancelledAt);
  assert.equal(outcome, 'CANCELLED');
  return performance.now() - cancelledAt;
}

export const cancel: Scenario = async (rig, report) => {
  const { stack } = await rig.waggle();
  report.add("Cancel to the run's end, ms", await rig.repeat(() => timeCancel(stack.driver), 10));
};
