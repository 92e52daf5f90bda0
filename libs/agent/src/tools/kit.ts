import type { ToolListing } from '@waggle/contracts';
import type { AgentRun } from '../agent-run.js';
import { prefixOf, type Prefix } from '../context/prefix.js';
import { ROOT_PROMPT, TASK_PROMPT } from '../prompts.js';
import type { OwnTool } from './own-tool.js';
import { readResult } from './read-result.js';
import { runTasks } from './run-tasks.js';
import { submitResult } from './submit-result.js';

/** The tools of one run: these are offered to its model, and no others are run for it. */
export interface Kit {
  remote: ToolListing[];
  own: OwnTool[];
  prefix: Prefix;
}

const kits = new WeakMap<ToolListing[], Map<string, Kit>>();

/** Gives nothing while no tool-runner can say what it offers. */
export async function kitFor({ owned, progress, services }: AgentRun): Promise<Kit | undefined> {
  const remote = await services.tools.list(owned.run);
  if (!remote) return undefined;

  const { parentId, mode, returns } = progress.queued;
  const own = [readResult];
  if (returns?.length) own.push(submitResult);
  if (!parentId && !mode && services.settings.WAGGLE_MAX_TASKS > 0) own.push(runTasks);

  const variants = kits.get(remote) ?? new Map<string, Kit>();
  const variant = [Boolean(parentId), ...own.map(({ name }) => name)].join();
  const kit = variants.get(variant) ?? {
    remote,
    own,
    prefix: prefixOf(parentId ? TASK_PROMPT : ROOT_PROMPT, [...remote, ...own]),
  };
  kits.set(remote, variants.set(variant, kit));
  return kit;
}
