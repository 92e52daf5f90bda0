import type { ToolResult } from '@waggle/contracts';
import { blockSource, sourceOf } from '@waggle/knowledge';
import type { AgentRun } from '../agent-run.js';
import type { Call } from '../state/state.js';
import type { CallResult } from '../tools/own-tool.js';

/** Journals a result at once, with what it read and shows stored in the same commit. */
export async function finish(
  agent: AgentRun,
  { key, tool }: Call,
  { excerpts = [], blocks = [], fileIds, ...result }: CallResult & ToolResult,
  ms = 0,
): Promise<undefined> {
  const { owned, services } = agent;
  const finished = { type: 'tool.finished', key, tool, ...result, ms } as const;
  if (excerpts.length === 0 && blocks.length === 0) {
    agent.record(finished);
    await owned.commit();
    return undefined;
  }

  const found = excerpts.map(sourceOf);
  const shown = blocks.map((block) => blockSource(block, excerpts[0], fileIds));
  const idsOf = (stored: { id: string }[]) => stored.map(({ id }) => id);
  agent.assembler.remember(found);
  await owned.transact(async ({ sql }) => {
    const sources =
      found.length > 0 ? await services.sources.number(sql, owned.run, idsOf(found)) : undefined;
    await services.sources.store(sql, owned.run, [...found, ...shown]);
    agent.record({ ...finished, sources, blocks: shown.length > 0 ? idsOf(shown) : undefined });
  });
  return undefined;
}
