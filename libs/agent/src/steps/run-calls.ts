import {
  notAllowed,
  type ApprovalKind,
  type EventOf,
  type ToolListing,
  type ToolRequest,
  type WaitReason,
} from '@waggle/contracts';
import { newId } from '@waggle/platform';
import { callHappening, type Effect } from '@waggle/runs';
import { SERVICE_DOWN, type AgentRun, type Outcome, type Wait } from '../agent-run.js';
import { stageOf, takeResult } from '../questions/for-tools.js';
import { resolveSkillCall } from '../skills/calls.js';
import { openCalls, type Call } from '../state/state.js';
import { otherFamily } from '../swarm/families.js';
import { namesOf, type Kit } from '../tools/kit.js';
import { resolveToolUse } from '../tools/overflow.js';
import type { OwnTool } from '../tools/own-tool.js';
import { finish } from './finish-call.js';
import { nextMove } from './next-move.js';

type RemoteTool = Pick<ToolListing, 'risk' | 'names' | 'repeatable'>;
type Question = EventOf<'approval.requested'>;

/** Nothing means that the call has moved on. */
type Advanced = Wait | Question | undefined;

/** When calls wait for different things, the run is said to wait for the first of these. */
const PROMINENCE: WaitReason[] = ['APPROVAL', 'TASKS', 'MAIL', 'TOOL', 'BUDGET', 'RETRY'];

/** Takes each open call of the last step as far as it can go now, all at once. */
export async function runCalls(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const { owned, services } = agent;
  await owned.commit();
  // The commit may have shown a cancellation.
  if (owned.lease.stopped) return undefined;

  const calls = openCalls(agent.progress).map((call) =>
    resolveSkillCall(agent, kit.skills, resolveToolUse(kit, call)),
  );
  const keys = calls.map((call) => stageOf(agent, call).callKey);
  const effects = agent.callsAreNew ? [] : await services.effects.of(owned.run.id, keys);
  agent.callsAreNew = false;

  const advanced = await Promise.all(calls.map((call) => advanceCall(agent, kit, call, effects)));

  const questions = advanced.filter((each) => each !== undefined && 'type' in each);
  if (questions.length > 0) await services.approvals.request(owned, questions, agent.record);
  const waits = advanced.filter((each) => each !== undefined && 'waitingFor' in each);
  const waitingFor = PROMINENCE.find((reason) => waits.some((wait) => wait.waitingFor === reason));
  if (!waitingFor || waits.length < calls.length) return undefined;

  const timers = waits.flatMap(({ forMs }) => forMs ?? []);
  return { waitingFor, forMs: timers.length > 0 ? Math.min(...timers) : undefined };
}

async function advanceCall(
  agent: AgentRun,
  kit: Kit,
  call: Call,
  effects: Effect[],
): Promise<Advanced> {
  const limit = agent.services.settings.WAGGLE_MAX_TOOL_CALLS;
  if ((agent.progress.lastStep?.calls.findIndex(({ key }) => key === call.key) ?? 0) >= limit) {
    const text = `Only ${limit} calls are run from one reply. Make this one again if you need it.`;
    return finish(agent, call, { ok: false, text });
  }

  const own = kit.own.find(({ name }) => name === call.tool);
  if (own) return advanceOwnCall(agent, kit, call, own);

  // The tool-runner refuses what is not allowed. A call that is under way still gets its result.
  const { callKey } = stageOf(agent, call);
  const starts = effects.filter(({ key }) => key === callKey);
  const tool =
    kit.catalog.find(({ name }) => name === call.tool) ??
    kit.skills.withTool(call.tool)?.tool ??
    vanished(call, starts);
  if (tool) return advanceRemoteCall(agent, call, tool, starts);
  const instead = otherFamily(call.tool, agent.progress.queued);
  if (instead) return finish(agent, call, { ok: false, text: instead });
  const names = kit.prefix.tools.map(({ name }) => name).join(', ');
  return finish(agent, call, { ok: false, text: `There is no tool "${call.tool}". Use ${names}.` });
}

/** What is known of a tool that was removed after its call had been asked about or started. */
function vanished({ approval }: Call, starts: Effect[]): RemoteTool | undefined {
  const { risk = 'read', names = [] } = approval ?? {};
  return approval || starts.length > 0 ? { risk, names, repeatable: false } : undefined;
}

async function advanceOwnCall(
  agent: AgentRun,
  { authority }: Kit,
  call: Call,
  own: OwnTool,
): Promise<Advanced> {
  const names = call.since ? undefined : namesOf(own);
  const ruling = names && authority.rule(names);
  if (ruling && !ruling.allowed) {
    const refusal = notAllowed(call.tool, ruling.reason);
    const happening = callHappening('tool.refused', requestFor(agent, call), authority, {
      refusal,
    });
    await agent.services.audit.recordFolded(happening);
    return finish(agent, call, { ok: false, text: refusal });
  }
  const advanced = await own.advance(agent, call);
  if (!advanced || 'waitingFor' in advanced) return advanced;
  return finish(agent, call, advanced, call.since ? Math.max(Date.now() - call.since, 0) : 0);
}

async function advanceRemoteCall(
  agent: AgentRun,
  call: Call,
  tool: RemoteTool,
  effects: Effect[],
): Promise<Advanced> {
  const { owned, services } = agent;
  const maxRounds = services.settings.WAGGLE_MAX_CRASHES;
  const move = nextMove({ tool, approval: call.approval, effects, now: Date.now(), maxRounds });

  switch (move.type) {
    case 'wait':
      return { waitingFor: move.waitingFor, forMs: move.forMs };
    case 'finish':
      return takeResult(agent, call, move.result, move.ms);
    case 'start':
      return start(agent, call, move.round);
    case 'ask':
      return ask(agent, call, tool, move.kind, move.round);
    case 'close approval':
      await services.approvals.close(owned, move.id, move.decision);
      return undefined;
    case 'run': {
      const began = performance.now();
      const result = await owned.lease.unlessStopped(services.tools.run(requestFor(agent, call)));
      if (result && 'claimed' in result) return waitForClaim(agent);
      if (result) return takeResult(agent, call, result, Math.round(performance.now() - began));
      // The runner may have died. Under a claim, its heartbeats say whether the next one does.
      return owned.lease.stopped ? undefined : start(agent, call, 0);
    }
  }
}

function requestFor(agent: AgentRun, call: Call, round = 0): ToolRequest {
  const { run } = agent.owned;
  return {
    workspaceId: run.workspaceId,
    personId: run.personId,
    conversationId: run.conversationId,
    runId: run.id,
    warrant: agent.progress.queued.warrant,
    epoch: run.epoch,
    ...stageOf(agent, call),
    round,
    tool: call.tool,
    arguments: call.arguments,
  };
}

async function start(agent: AgentRun, call: Call, round: number): Promise<Advanced> {
  const { owned, services } = agent;
  const reply = await owned.lease.unlessStopped(
    services.tools.start(requestFor(agent, call, round)),
  );
  if (!reply) return SERVICE_DOWN;
  if (reply.refusal) return finish(agent, call, { ok: false, text: reply.refusal });
  return waitForClaim(agent);
}

function waitForClaim({ services }: AgentRun): Wait {
  return { waitingFor: 'TOOL', forMs: services.settings.WAGGLE_LEASE_MS };
}

/** A person is only asked to approve a call that is well formed. */
async function ask(
  agent: AgentRun,
  call: Call,
  { risk, names }: RemoteTool,
  kind: ApprovalKind,
  round: number,
): Promise<Advanced> {
  const { owned, services } = agent;
  const checked =
    kind === 'CALL'
      ? await owned.lease.unlessStopped(services.tools.preview(requestFor(agent, call)))
      : { ok: true as const, preview: call.approval?.preview };
  if (!checked) return SERVICE_DOWN;
  if (!checked.ok) return finish(agent, call, checked);

  return {
    type: 'approval.requested',
    id: newId(),
    kind,
    key: call.key,
    round,
    agent: owned.run.agent,
    tool: call.tool,
    arguments: call.arguments,
    risk,
    names,
    warrant: agent.progress.queued.warrant,
    preview: checked.preview,
    expiresAt: Date.now() + services.settings.WAGGLE_APPROVAL_TTL_MS,
  };
}
