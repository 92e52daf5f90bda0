import type { StackOptions } from '@waggle/testing';
import { applyLoad, type Workload } from './measure/load.js';
import type { ScriptedModel } from './model/scripted-model.js';
import { startLangGraph } from './sides/langgraph.js';
import type { Side } from './sides/side.js';
import { SEPARATE_PROCESSES, startWaggle, type WaggleSide } from './sides/waggle.js';

export const SIDE_NAMES = ['waggle', 'split', 'langgraph'] as const;
export type SideName = (typeof SIDE_NAMES)[number];

export interface RigOptions {
  sides: SideName[];
  rounds: number;
  /** Every size is tiny: the scenarios are exercised, and their figures mean nothing. */
  smoke: boolean;
}

/** Each side's results, one per round, by its title. */
export type BySide<Result> = Map<string, Result[]>;

const SMOKE_SIZE = 2;

/** Enough for the JIT compiler to settle on the paths of a chat and of a tool step. */
const WARM_UP: Workload[] = [
  { script: { tokens: 200 }, users: 32, runs: 480 },
  { script: { tokens: 200 }, users: 32, runs: 160, transport: 'http' },
  { script: { tokens: 50, steps: 10 }, users: 16, runs: 160 },
];

/** What scenarios measure with. Each side starts on first use, and serves all later scenarios. */
export class Rig {
  private readonly stops: (() => Promise<unknown>)[] = [];
  private shared?: Promise<WaggleSide>;
  private contenders?: Promise<Side[]>;

  constructor(
    readonly model: ScriptedModel,
    private readonly options: RigOptions,
  ) {
    this.atEnd(() => model.stop());
  }

  /** Pass every count and size through this. */
  size(usual: number): number {
    return this.options.smoke ? Math.min(usual, SMOKE_SIZE) : usual;
  }

  sized(workload: Workload): Workload {
    const { script, users, runs } = workload;
    const shortened = { tokens: this.size(script.tokens), steps: this.size(script.steps ?? 0) };
    return {
      ...workload,
      script: { ...script, ...shortened },
      users: this.size(users),
      runs: this.size(runs),
    };
  }

  /** Waggle in one process, warm. */
  waggle(): Promise<WaggleSide> {
    return (this.shared ??= this.startWaggle('Waggle').then((side) => this.warm(side)));
  }

  /** A further Waggle, for a scenario that needs other settings or a model of its own. */
  async startWaggle(title: string, options: StackOptions = {}): Promise<WaggleSide> {
    const env = { ...this.model.env, ...options.env };
    return this.keep(await startWaggle(title, { ...options, env }));
  }

  async repeat<Result>(measure: () => Promise<Result>, times = 1): Promise<Result[]> {
    const results: Result[] = [];
    const count = this.size(times) * this.options.rounds;
    while (results.length < count) results.push(await measure());
    return results;
  }

  /** The sides take turns in each round, so that a busy moment of the machine hits them alike. */
  async compare<Result>(
    measure: (side: Side) => Promise<Result>,
    rounds = this.options.rounds,
  ): Promise<BySide<Result>> {
    const sides = await (this.contenders ??= this.startSides());
    const results: BySide<Result> = new Map(sides.map(({ title }) => [title, []]));
    for (let round = 0; round < rounds; round++) {
      for (const side of sides) results.get(side.title)?.push(await measure(side));
    }
    return results;
  }

  atEnd(stop: () => Promise<unknown>): void {
    this.stops.push(stop);
  }

  async stop(): Promise<void> {
    await Promise.allSettled(this.stops.splice(0).map((stop) => stop()));
  }

  private async startSides(): Promise<Side[]> {
    const sides: Side[] = [];
    for (const name of this.options.sides) sides.push(await this.side(name));
    return sides;
  }

  private async side(name: SideName): Promise<Side> {
    if (name === 'waggle') return this.waggle();
    return this.warm(
      name === 'split'
        ? await this.startWaggle('Waggle, split', { processes: SEPARATE_PROCESSES })
        : this.keep(await startLangGraph(this.model.env)),
    );
  }

  private keep<Started extends Side>(side: Started): Started {
    this.atEnd(() => side.stop());
    return side;
  }

  private async warm<Started extends Side>(side: Started): Promise<Started> {
    console.error(`  warming up ${side.title}`);
    for (const workload of WARM_UP) await applyLoad(side, this.sized(workload));
    return side;
  }
}
