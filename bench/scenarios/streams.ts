import { costOf, type Cost } from '../measure/cost.js';
import type { Workload } from '../measure/load.js';
import { percentile } from '../measure/statistics.js';
import type { Scenario } from './scenario.js';

export const PACED: Workload = { script: { tokens: 200, pauseMs: 20 }, users: 200, runs: 200 };

export const streams: Scenario = async (rig, report) => {
  const costs = await rig.compare((side) => costOf(side, rig.sized(PACED)));
  const slowest = ({ firstTokenMs }: Cost) => percentile(firstTokenMs, 99);
  report.compare('200 paced streams: first token at p99, ms', costs, slowest, 0.25);
  report.compareCpu('200 paced streams', costs);
};
