import { costOf } from '../measure/cost.js';
import type { Scenario } from './scenario.js';

export const chat: Scenario = async (rig, report) => {
  const workload = rig.sized({ script: { tokens: 200 }, users: 32, runs: 320 });
  report.compareCpu('Chat', await rig.compare((side) => costOf(side, workload)), 0.5);

  const overHttp = await rig.compare((side) => costOf(side, { ...workload, transport: 'http' }));
  report.compareCpu('Chat over HTTP', overHttp, 0.5);
};
