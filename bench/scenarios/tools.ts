import { costOf } from '../measure/cost.js';
import type { Scenario } from './scenario.js';

export const tools: Scenario = async (rig, report) => {
  const workload = rig.sized({ script: { tokens: 50, steps: 10 }, users: 16, runs: 160 });
  report.compareCpu('10 tool steps', await rig.compare((side) => costOf(side, workload)), 0.5);
};
