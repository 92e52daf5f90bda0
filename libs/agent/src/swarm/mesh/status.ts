import type { AgentRecord, Run } from '@waggle/runs';

export type Status =
  | 'pending_init'
  | 'running'
  | 'interrupted'
  | 'not_found'
  | { completed: string | null }
  | { errored: string };

/** As models know it from other products. `run` is the agent's open one. */
export function statusOf({ resident, ending }: AgentRecord, run: Run | undefined): Status {
  if (!resident) return 'not_found';
  if (run?.cancelRequested) return 'interrupted';
  if (!ending) return run?.epoch ? 'running' : 'pending_init';
  if (run) return 'running';
  if (ending.status === 'CANCELLED') return 'interrupted';
  if (ending.status === 'FAILED') return { errored: ending.error ?? '' };
  return { completed: ending.text ?? null };
}
