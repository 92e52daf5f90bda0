import type { Citation } from '@waggle/contracts';
import { checkClaimsInTurns, findUrls, knownUrls, type CheckedClaim } from '@waggle/knowledge';
import type { AgentRun, Wait } from '../agent-run.js';
import { citedIn } from '../context/carry.js';
import type { Entry } from '../state/state.js';
import { judge, withJudgments } from './judge.js';

/** Not what a model wrote: a task's result and a refusal may only repeat an address that it made up. */
function givenIn(entry: Entry): string[] {
  if (entry.kind === 'said') return [entry.text];
  return entry.calls.flatMap(({ result, tasks }) => (result?.ok && !tasks ? result.text : []));
}

/** Every text that may have given the model an address: sources, messages, results and its prompt. */
async function givenTexts(agent: AgentRun): Promise<string[]> {
  const { state, progress, assembler, services, owned } = agent;
  const ids = state.turns.flatMap(({ numbers }) => [...numbers.values()]);
  const sources = await assembler.sourcesWithIds(ids);
  const prefix = progress.prompt?.prefix;
  const parts = prefix ? await services.parts.get(owned.run.workspaceId, [prefix]) : [];
  return [
    ...[...sources.values()].flatMap(({ url = '', title, text = '' }) => [url, title, text]),
    ...state.turns.flatMap(({ entries }) => entries.flatMap(givenIn)),
    ...parts.map(({ content }) => content.replaceAll('\\n', '\n')),
  ];
}

async function checkByRules(agent: AgentRun, markdown: string): Promise<CheckedClaim[]> {
  const cited = citedIn(markdown, agent.state.current);
  const known = await agent.assembler.sourcesWithIds(cited.map(({ id }) => id));
  const sources = cited.flatMap(({ id, number }) => {
    const source = known.get(id);
    return source ? [[number, source] as const] : [];
  });
  const given = findUrls(markdown).length > 0 ? await givenTexts(agent) : [];
  return checkClaimsInTurns(markdown, new Map(sources), knownUrls(given));
}

/** The verdicts that need no further call. */
export async function citationsSoFar(agent: AgentRun, markdown: string): Promise<Citation[]> {
  return withJudgments(agent, await checkByRules(agent, markdown));
}

/**
 * The verdicts of any text in the run's numbering, in the order of its claims. No claim is put to the
 * judge twice in a run, and none from `judgeUpTo` on at all. Nothing means that the run was stopped.
 */
export async function verifyCitations(
  agent: AgentRun,
  markdown: string,
  judgeUpTo = markdown.length,
): Promise<Citation[] | Wait | undefined> {
  const claims = await checkByRules(agent, markdown);
  const worthJudging = claims.filter(({ place, open }) => open.size > 0 && place[0] < judgeUpTo);
  if (worthJudging.length > 0) {
    const wait = await judge(agent, worthJudging);
    if (agent.owned.lease.stopped) return undefined;
    if (wait) return wait;
  }
  return withJudgments(agent, claims);
}
