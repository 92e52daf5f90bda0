import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceProcess, Stack } from '@waggle/testing';
import type { Random } from './random.js';
import { withRedis } from './servers.js';

export const LEASE_MS = 2000;
const PAST_THE_LEASE_MS = LEASE_MS * 1.5;

type Fault = (stack: Stack, random: Random) => Promise<unknown>;

function replicas({ processes }: Stack, service: string): ServiceProcess[] {
  return processes.filter(({ names }) => names.includes(service));
}

function restart(service: string, signal: NodeJS.Signals): Fault {
  return (stack, random) => random.pick(replicas(stack, service)).restart(signal);
}

function freeze(service: string): Fault {
  return async (stack, random) => {
    const victim = random.pick(replicas(stack, service));
    victim.signal('SIGSTOP');
    await sleep(PAST_THE_LEASE_MS);
    victim.signal('SIGCONT');
  };
}

function outage(name: keyof Stack['servers'], signal?: NodeJS.Signals): Fault {
  return async ({ servers }, random) => {
    await servers[name].stop(signal);
    await sleep(random.below(PAST_THE_LEASE_MS));
    await servers[name].start();
  };
}

/** The short form has these. */
export const MAIN_FAULTS: Record<string, Fault> = {
  'SIGKILL router': restart('router', 'SIGKILL'),
  'SIGKILL tool-runner': restart('tool-runner', 'SIGKILL'),
  'SIGKILL gateway': restart('gateway', 'SIGKILL'),
  'SIGSTOP router': freeze('router'),
  'SIGTERM router': restart('router', 'SIGTERM'),
  'wipe Redis': (stack) => withRedis(stack, (redis) => redis.flushall()),
  'kill NATS': outage('nats', 'SIGKILL'),
  // SIGQUIT skips the checkpoint, so the start is a recovery from the log, as after a crash.
  'crash PostgreSQL': outage('postgres', 'SIGQUIT'),
};

export const ALL_FAULTS: Record<string, Fault> = {
  ...MAIN_FAULTS,
  'SIGSTOP tool-runner': freeze('tool-runner'),
  'SIGSTOP gateway': freeze('gateway'),
  'SIGTERM tool-runner': restart('tool-runner', 'SIGTERM'),
  'SIGTERM gateway': restart('gateway', 'SIGTERM'),
  'kill Redis': outage('redis', 'SIGKILL'),
  'restart PostgreSQL': outage('postgres'),
  'SIGKILL every service': ({ processes }) =>
    Promise.all(processes.map((each) => each.restart('SIGKILL'))),
};
