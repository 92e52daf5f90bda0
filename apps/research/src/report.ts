import {
  consult,
  notSearched,
  verifyCitations,
  type AgentRun,
  type Kit,
  type Outcome,
  type Wait,
} from '@waggle/agent';
import { NO_ENGINE } from '@waggle/contracts';
import { isPending } from './ask-for.js';
import { citationsInFindings, findingsFor, passagesFor } from './findings.js';
import { plainReport, unfinishedSteps } from './plain-report.js';
import { answer, enter, questionOf, steeringOf } from './progress.js';
import { listed, sections, WRITE } from './prompts.js';
import { rewriteUnsupported } from './rewrite.js';
import { toolNamed } from './step-tools.js';

/** Gives the same draft each time, since the model's answer is in the journal. */
async function draftOf(agent: AgentRun): Promise<{ text: string } | Wait | undefined> {
  const { plan, research } = agent.progress;
  const missing = research?.missing ?? [];
  const reply = await consult(agent, {
    key: 'report',
    goal: 'Write the report',
    purpose: 'default',
    system: WRITE,
    text: sections({
      Question: questionOf(agent),
      'The person has added': listed(steeringOf(agent)),
      Steps: findingsFor(plan, agent.model),
      'Still missing': listed(missing),
    }),
    sources: passagesFor(await citationsInFindings(agent), agent.model),
  });
  if (isPending(reply)) return reply;
  const written = 'text' in reply ? reply.text.trim() : '';
  return { text: written || plainReport(questionOf(agent), plan, missing) };
}

export async function write(agent: AgentRun): Promise<Outcome> {
  const { plan } = agent.progress;
  if (plan.every(({ status }) => status !== 'COMPLETED')) {
    const cause = plan.find(({ status }) => status === 'FAILED')?.error;
    return { status: 'FAILED', error: `No step of the research completed. ${cause}` };
  }
  const draft = await draftOf(agent);
  return isPending(draft) ? draft : enter(agent, { phase: 'CHECKING' });
}

/** Where no search was even tried. The loop itself tells of those that failed. */
function whyNotSearched({ progress: { plan, queued }, model }: AgentRun, kit: Kit) {
  const triedBeforeHandOver = queued.searchFirst && queued.mode !== 'RESEARCH';
  const tried = plan.some(({ tools, runId }) => runId && tools?.includes('web_search'));
  if (tried || triedBeforeHandOver) return undefined;

  const hasEngine = toolNamed(kit, 'web_search');
  if (queued.searchFirst) return hasEngine ? 'No step of the research searched it.' : NO_ENGINE;
  const wouldSearch = !model.info.offline && kit.authority.rule(['tool:web_search']).allowed;
  return wouldSearch && !hasEngine ? NO_ENGINE : undefined;
}

/** The loop checks the final text again, and marks what is still unsupported. */
export async function check(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const draft = await draftOf(agent);
  if (isPending(draft)) return draft;
  const citations = await verifyCitations(agent, draft.text);
  if (isPending(citations)) return citations;
  const report = await rewriteUnsupported(agent, draft.text, citations);
  if (isPending(report)) return report;

  const why = whyNotSearched(agent, kit);
  const note = why ? `\n\n${notSearched(why)}` : '';
  const text = report.text + unfinishedSteps(questionOf(agent), agent.progress.plan) + note;
  return answer(agent, text, { phase: 'DONE', rewritten: report.rewritten });
}
