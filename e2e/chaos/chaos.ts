import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiClient, Driver, startMockProvider, startStack, type Stack } from '@waggle/testing';
import { Audit } from './audit.js';
import { Disk } from './disk.js';
import { LEASE_MS, type ALL_FAULTS } from './faults.js';
import { lateWriteIsStored } from './late-write.js';
import { ChaosModel, KINDS, NOTES } from './model.js';
import { Person, type Surroundings } from './person.js';
import { Random } from './random.js';
import { WrittenFiles } from './written-files.js';

/** Runs that start before each fault, over about the time that one of them takes. */
const WAVE = 12;
const WAVE_MS = 1200;
/** Long enough that a tool-runner is rarely hit with no write in hand. */
const DISK_DELAY_MS = 500;
/** After the last fault, a run that has not ended in this time is stuck. */
const PATIENCE_MS = 90_000;

export interface Plan {
  seed: number;
  runs: number;
  faults: typeof ALL_FAULTS;
  onProgress?: (line: string) => void;
}

export type Report = Awaited<ReturnType<typeof runChaos>>;

/** Everything that keeps a report from passing. */
export function failuresIn({ findings, recovered }: Report): string[] {
  const idle = recovered === 0 ? ['No run had to be recovered, so nothing was shown.'] : [];
  return [...Object.values(findings).flat(), ...idle];
}

/** Puts runs through faults, on two replicas of each service. */
export async function runChaos(plan: Plan) {
  const model = new ChaosModel();
  const provider = await startMockProvider({ respond: model.respond, record: false });
  const disk = new Disk(DISK_DELAY_MS);
  writeFileSync(join(disk.folder, NOTES), 'The hives are moved in May.\n');
  const stack = await startStack({
    processes: [['gateway'], ['router', 'research', 'swarm'], ['tool-runner']],
    nodeArgs: disk.nodeArgs,
    env: {
      ...provider.env,
      ...disk.env,
      WAGGLE_LEASE_MS: String(LEASE_MS),
      WAGGLE_SWEEP_MS: '250',
      WAGGLE_STREAM_POLL_MS: '1000',
      WAGGLE_SERVER_TIMEOUT_MS: '2000',
    },
  });
  const files = new WrittenFiles(disk.folder);

  try {
    const staleWrite = await lateWriteIsStored(stack, provider);
    if (plan.runs > 0) await Promise.all([stack.spawn(['gateway']), stack.spawn(['tool-runner'])]);
    const { people, faults } = await storm(stack, plan, files);

    const audit = new Audit(stack.driver, model, files);
    for (const person of people) await audit.check(person);
    const staleWrites = staleWrite ? ['A worker that had lost its run still wrote to it.'] : [];
    return {
      runs: people.length,
      faults,
      recovered: await countRecovered(stack),
      counts: audit.counts,
      findings: { ...audit.findings, staleWrites },
      logs: stack.logs(),
    };
  } finally {
    files.stop();
    await stack.stop();
    await provider.close();
  }
}

/** Each fault comes in turn, in a seeded order, just after a wave of runs has set out. */
async function storm(stack: Stack, plan: Plan, files: WrittenFiles) {
  const random = new Random(plan.seed, 'faults');
  const gateways = stack.processes.flatMap(({ url }) =>
    url ? [new Driver(new ApiClient(url, stack.token), stack.workspaceId)] : [],
  );
  const patience = new AbortController();
  const around: Surroundings = { gateways, files, patience: patience.signal };
  const people: Person[] = [];
  const acting: Promise<void>[] = [];
  const faults: string[] = [];
  let deck: string[] = [];

  try {
    while (people.length < plan.runs) {
      for (let sent = 0; sent < WAVE && people.length < plan.runs; sent++) {
        const agent = `${random.pick(KINDS)}-${people.length}`;
        const person = new Person(agent, new Random(plan.seed, agent), around);
        people.push(person);
        acting.push(person.act());
        await sleep(random.below((2 * WAVE_MS) / WAVE));
      }
      if (deck.length === 0) deck = random.shuffled(Object.keys(plan.faults));
      const fault = deck.pop()!;
      faults.push(fault);
      plan.onProgress?.(`${people.length} runs sent: ${fault}`);
      await plan.faults[fault]!(stack, random);
    }
    await Promise.race([Promise.all(acting), sleep(PATIENCE_MS, 0, { signal: patience.signal })]);
  } finally {
    patience.abort();
    await Promise.all(gateways.map(({ client }) => client.close()));
  }
  return { people, faults };
}

/** The storm's runs in whose tree a worker was lost. The late write had the first run. */
async function countRecovered(stack: Stack): Promise<number> {
  const lost = stack.logs().matchAll(/"runId":"([^"]+)","msg":"Recovering a run/g);
  const roots = await stack.sql(
    `SELECT DISTINCT root_id FROM runs
     WHERE id = ANY($1) AND root_id > (SELECT id FROM runs ORDER BY id LIMIT 1)`,
    [[...lost].map(([, id]) => id)],
  );
  return roots.length;
}
