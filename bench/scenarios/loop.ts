import { costOf } from '../measure/cost.js';
import type { Scenario } from './scenario.js';

export const loop: Scenario = async (rig, report) => {
  const workload = rig.sized({ script: { tokens: 50, steps: 100 }, users: 1, runs: 3 });
  const costs = await rig.compare((side) => costOf(side, workload));
  report.compareCpu('100 tool steps', costs, 0.5);
  report.compare('100 tool steps: WAL per run, KiB', costs, (cost) => cost.walKibibytes, 0.2);
};
