import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { CliProcess, tempFolder } from '@waggle/testing';
import type { Scenario } from './scenario.js';

export const start: Scenario = async (rig, report) => {
  const folder = tempFolder();
  const env = { ...rig.model.env, WAGGLE_DATA_DIR: folder, WAGGLE_PORT: '0' };
  let waggle: CliProcess | undefined;
  rig.atEnd(async () => {
    await waggle?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  async function timeStart(): Promise<number> {
    const began = performance.now();
    waggle = new CliProcess(['start'], { env });
    const { status } = await fetch(`${await waggle.ready()}/readyz`);
    const ms = performance.now() - began;
    await waggle.stop();
    assert.equal(status, 200);
    return ms;
  }

  report.add('`waggle start` to ready, new data folder, ms', [await timeStart()]);
  report.add('`waggle start` to ready, later, ms', await rig.repeat(timeStart));
};
