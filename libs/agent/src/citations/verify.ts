import type { Citation } from '@waggle/contracts';
import { checkCitations } from '@waggle/knowledge';
import type { AgentRun, Wait } from '../agent-run.js';
import { citedIn } from '../context/carry.js';

/** The verdicts that need no further call. */
export async function citationsSoFar(agent: AgentRun, markdown: string): Promise<Citation[]> {
  const cited = citedIn(markdown, agent.state.current);
  const known = await agent.assembler.sourcesWithIds(cited.map(({ id }) => id));
  const sources = cited.flatMap(({ id, number }) => {
    const source = known.get(id);
    return source ? [[number, source] as const] : [];
  });
  return checkCitations(markdown, new Map(sources));
}

/** The verdicts of any text in the run's numbering. Nothing means that the run was stopped. */
export function verifyCitations(
  agent: AgentRun,
  markdown: string,
): Promise<Citation[] | Wait | undefined> {
  return citationsSoFar(agent, markdown);
}
