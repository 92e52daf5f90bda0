import { Injectable } from '@nestjs/common';
import { Controls, Runs } from '@waggle/runs';
import { LAST_ID } from '../runs/paging.js';

/** Queued runs go first, or stopping the run ahead of one would start it. */
const OPEN = ['QUEUED', 'WAITING', 'RUNNING'] as const;
const ALL = 2 ** 31 - 1;

/** Tidies up after a person who may no longer run anything in a workspace. */
@Injectable()
export class Departures {
  constructor(
    private readonly runs: Runs,
    private readonly controls: Controls,
  ) {}

  /** Looks again until it finds nothing new, since a run can change its status between looks. */
  async stopRuns(workspaceId: string, personId: string): Promise<void> {
    const stopped = new Set<string>();
    for (let before = -1; stopped.size > before;) {
      before = stopped.size;
      for (const status of OPEN) {
        const open = await this.runs.ofPerson({ workspaceId, personId, status }, LAST_ID, ALL);
        for (const run of open.filter(({ id }) => !stopped.has(id))) {
          await this.controls.cancel(run);
          stopped.add(run.id);
        }
      }
      for (const run of await this.runs.openAgentRuns(workspaceId, personId)) {
        await this.controls.cancel(run);
        stopped.add(run.id);
      }
    }
  }
}
