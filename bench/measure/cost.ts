import { setTimeout as sleep } from 'node:timers/promises';
import { runSql } from '@waggle/testing';
import type { Side } from '../sides/side.js';
import { applyLoad, type Workload } from './load.js';
import { cpuMs } from './processes.js';
import { sum } from './statistics.js';

/** Work that trails a run's last event is counted too. */
const TRAILING_MS = 200;

/** What one run of a workload costs a side. */
export interface Cost {
  cpuMs: number;
  /** For Node, and for each server. */
  cpuMsByProgram: Record<string, number>;
  walKibibytes: number;
  /** Of each run. */
  firstTokenMs: number[];
}

function cpuByProgram({ services, servers }: Side): Record<string, number> {
  const ofServers = Object.entries(servers).map(([name, pid]) => [name, cpuMs([pid])] as const);
  return { Node: cpuMs(services), ...Object.fromEntries(ofServers) };
}

async function walBytes({ databaseUrl }: Side): Promise<number> {
  const query = `SELECT pg_wal_lsn_diff(pg_current_wal_insert_lsn(), '0/0') AS bytes`;
  const [row] = await runSql<{ bytes: string }>(databaseUrl, query);
  return Number(row?.bytes);
}

export async function costOf(side: Side, workload: Workload): Promise<Cost> {
  const walBefore = await walBytes(side);
  const before = cpuByProgram(side);
  const firstTokenMs = await applyLoad(side, workload);
  await sleep(TRAILING_MS);
  const perRun = Object.entries(cpuByProgram(side)).map(
    ([name, ms]) => [name, (ms - (before[name] ?? 0)) / workload.runs] as const,
  );
  return {
    cpuMs: sum(perRun.map(([, ms]) => ms)),
    cpuMsByProgram: Object.fromEntries(perRun),
    walKibibytes: ((await walBytes(side)) - walBefore) / 1024 / workload.runs,
    firstTokenMs,
  };
}
