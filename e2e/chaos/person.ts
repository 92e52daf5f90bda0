import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type Driver, type SeenEvent } from '@waggle/testing';
import { kindOf, OPTIONS } from './model.js';
import type { Random } from './random.js';
import type { WrittenFiles } from './written-files.js';

const RETRY_MS = 100;
/** Besides what the faults cause, one event in so many ends its subscription. */
const HANG_UP_ONE_IN = 40;

export interface Surroundings {
  gateways: Driver[];
  files: WrittenFiles;
  /** Aborted when the people give up waiting. */
  patience: AbortSignal;
}

/** Anything but a lost connection or an honest "try again" is the product's fault. */
function isPassing(error: unknown): boolean {
  return (
    !(error instanceof ApiError) || typeof error.code !== 'string' || error.code === 'UNAVAILABLE'
  );
}

/** Sends one message, watches its run through any gateway, and answers its questions. */
export class Person {
  runId?: string;
  readonly seen: SeenEvent[] = [];
  readonly errors: string[] = [];
  /** Those that gave at least one event. */
  subscriptions = 0;

  constructor(
    readonly agent: string,
    private readonly random: Random,
    private readonly around: Surroundings,
  ) {}

  async act(): Promise<void> {
    const { agent } = this;
    const options = { idempotencyKey: agent, ...OPTIONS[kindOf(agent)] };
    const runId = await this.persist((driver) => driver.send(agent, options));
    this.runId = runId;
    if (!runId) return;
    const ended = () =>
      this.seen.at(-1)?.type === 'RunFinished' && this.seen.at(-1)?.runId === runId;
    while (!ended() && !this.around.patience.aborted && this.errors.length === 0) {
      await this.persist((driver) => this.watch(driver, runId));
    }
  }

  private async watch(driver: Driver, runId: string): Promise<void> {
    const before = this.seen.length;
    for await (const event of driver.follow(runId, this.seen.at(-1)?.cursor)) {
      if (this.seen.length === before) this.subscriptions += 1;
      this.seen.push(event);
      if (event.approval) await this.answer(event.approval);
      if (this.random.below(HANG_UP_ONE_IN) === 0) return;
    }
  }

  /** One who finds the file may still ask for it again. One who does not find it always does. */
  private async answer({ id, kind }: { id: string; kind: string }): Promise<void> {
    const file = this.agent.startsWith('write') ? this.agent : `write-of-${this.agent}`;
    const happened = this.around.files.count(file) > 0 && this.random.below(2) === 0;
    await this.persist(async (driver) => {
      try {
        if (kind === 'CALL') await driver.decide(id, true);
        else await driver.settle(id, happened ? 'HAPPENED' : 'RUN_AGAIN');
      } catch (error) {
        // An earlier try got through, or a late result has withdrawn the question.
        if (!(error instanceof ApiError && error.code === 'CONFLICT')) throw error;
      }
    });
  }

  private async persist<Result>(work: (driver: Driver) => Promise<Result>) {
    while (!this.around.patience.aborted) {
      try {
        return await work(this.random.pick(this.around.gateways));
      } catch (error) {
        if (!isPassing(error)) return void this.errors.push(String(error));
        await sleep(RETRY_MS);
      }
    }
    return undefined;
  }
}
