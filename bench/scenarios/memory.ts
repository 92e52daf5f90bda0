import { applyLoad } from '../measure/load.js';
import { peakMebibytes, serverMebibytes } from '../measure/processes.js';
import { sum } from '../measure/statistics.js';
import type { Scenario } from './scenario.js';
import { PACED } from './streams.js';

/** A peak covers a process's whole life, so one round tells all. */
export const memory: Scenario = async (rig, report) => {
  const held = await rig.compare(async (side) => {
    await applyLoad(side, rig.sized(PACED));
    const servers = sum(Object.values(side.servers).map(serverMebibytes));
    return { services: peakMebibytes(side.services), servers };
  }, 1);
  report.compare('Peak memory of Node, MiB', held, ({ services }) => services, 1);
  report.compare('The same plus the servers, MiB', held, (each) => each.services + each.servers);
};
