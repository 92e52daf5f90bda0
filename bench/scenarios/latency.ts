import { applyLoad } from '../measure/load.js';
import { median } from '../measure/statistics.js';
import type { Scenario } from './scenario.js';

export const latency: Scenario = async (rig, report) => {
  const workload = rig.sized({ script: { tokens: 5 }, users: 1, runs: 100 });
  const added = await rig.compare(async (side) => {
    const direct = median(await applyLoad(rig.model, workload));
    return median(await applyLoad(side, workload)) - direct;
  });
  report.compare('One user: added time to first token, ms', added, (ms) => ms, 1);
};
