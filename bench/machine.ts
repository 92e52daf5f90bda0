import { availableParallelism, cpus, loadavg } from 'node:os';
import { findProgram, NATS, POSTGRES, REDIS } from '@waggle/servers';
import { testSettings } from '@waggle/testing';

export function loadAverage(): string {
  return (loadavg()[0] ?? 0).toFixed(1);
}

export async function describeMachine(): Promise<string> {
  const settings = testSettings();
  const servers = await Promise.all(
    [POSTGRES, REDIS, NATS].map(
      async (need) => `${need.title} ${(await findProgram(need, settings))?.version}`,
    ),
  );
  const cores = `${availableParallelism()} cores (${cpus()[0]?.model.trim()})`;
  return [cores, `Node ${process.versions.node}`, ...servers].join(', ');
}
