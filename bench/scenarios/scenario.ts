import type { Report } from '../report.js';
import type { Rig } from '../rig.js';

/** Measures something, checks that its result is right, and adds its figures to the report. */
export type Scenario = (rig: Rig, report: Report) => Promise<void>;
