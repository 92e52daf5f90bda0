import type {
  ApprovalStatus,
  BlockFragment,
  EventFragment,
  MailFragment,
  ResearchFragment,
  RunStatus,
  SourceFragment,
  TaskFragment,
  WaitReason,
} from '../generated/graphql.js';

export interface Call {
  id: string;
  tool: string;
  arguments: string;
  ok?: boolean | null;
  result?: string | null;
  sourceNumbers: number[];
  durationMs?: number | null;
  approval?: { id: string; status: ApprovalStatus };
}

/** One model call, with the tools that it asked for. */
export interface Round {
  kind: 'round';
  attempt: number;
  thinking: string;
  text: string;
  calls: Call[];
  replied: boolean;
}

export type Entry =
  | Round
  | { kind: 'steered'; text: string }
  | { kind: 'reset'; reason: string }
  | { kind: 'switched'; model: string }
  | { kind: 'compacted' };

export interface AgentState {
  status: RunStatus;
  goal: string | null;
  waitingFor: WaitReason | null;
  error: string | null;
  entries: Entry[];
  tasks: TaskFragment[];
  mail: MailFragment[];
  research: ResearchFragment | null;
}

/** A tree of runs as its events have told it so far. */
export interface RunState {
  agents: Record<string, AgentState>;
  sources: SourceFragment[];
  blocks: BlockFragment[];
}

export const EMPTY_RUN: RunState = { agents: {}, sources: [], blocks: [] };

const QUEUED: AgentState = {
  status: 'QUEUED',
  goal: null,
  waitingFor: null,
  error: null,
  entries: [],
  tasks: [],
  mail: [],
  research: null,
};

export function isFinished(status: RunStatus): boolean {
  return status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';
}

export function agentOf(state: RunState, runId: string): AgentState {
  return state.agents[runId] ?? QUEUED;
}

export function roundsOf(agent: AgentState): Round[] {
  return agent.entries.filter((entry) => entry.kind === 'round');
}

export function answerOf(agent: AgentState): string {
  return roundsOf(agent)
    .map((round) => round.text)
    .join('');
}

export function steeringOf(agent: AgentState): string[] {
  return agent.entries.flatMap((entry) => (entry.kind === 'steered' ? [entry.text] : []));
}

/** The one fold behind the live view, a finished turn's steps and replay. */
export function reduceRun(state: RunState, event: EventFragment): RunState {
  if (event.__typename === 'SourceFound') {
    const { source } = event;
    return { ...state, sources: put(state.sources, source, (s) => s.number === source.number) };
  }
  if (event.__typename === 'BlockShown')
    return { ...state, blocks: [...state.blocks, event.block] };
  const agent = reduceAgent(agentOf(state, event.runId), event);
  return { ...state, agents: { ...state.agents, [event.runId]: agent } };
}

function reduceAgent(agent: AgentState, event: EventFragment): AgentState {
  switch (event.__typename) {
    case 'RunQueued':
      return { ...agent, goal: event.message };
    case 'RouteChosen':
      return working(agent);
    case 'TextDelta':
      return inRound(agent, event.attempt, ({ text }) => ({ text: text + event.text }));
    case 'ThinkingDelta':
      return inRound(agent, event.attempt, (round) => ({ thinking: round.thinking + event.text }));
    case 'ModelReplied':
      return inRound(agent, event.attempt, () => ({ replied: true }));
    case 'TextReset': {
      const kept = agent.entries.filter((entry) => !isRound(entry, event.attempt));
      return { ...agent, entries: [...kept, { kind: 'reset', reason: event.reason }] };
    }
    case 'ToolCalled': {
      const { callId: id, tool } = event;
      const call = { id, tool, arguments: event.arguments, sourceNumbers: [] };
      // A retried run may begin with calls that its predecessor's model asked for.
      const attempt = roundsOf(agent).at(-1)?.attempt ?? -1;
      return inRound(agent, attempt, ({ calls }) => ({ calls: [...calls, call], replied: true }));
    }
    case 'ToolFinished': {
      const { callId, ok, summary: result, sourceNumbers, durationMs } = event;
      const change = { ok, result, sourceNumbers, durationMs };
      return inCall(working(agent), (call) => call.id === callId, change);
    }
    case 'ApprovalRequested': {
      const { id, callId } = event.approval;
      return inCall(agent, (call) => call.id === callId, { approval: { id, status: 'PENDING' } });
    }
    case 'ApprovalDecided': {
      const approval = { id: event.approvalId, status: event.decision };
      return inCall(working(agent), (call) => call.approval?.id === approval.id, { approval });
    }
    case 'RunWaiting':
      return { ...agent, status: 'WAITING', waitingFor: event.waitingFor };
    case 'RunSteered':
      return { ...agent, entries: [...agent.entries, { kind: 'steered', text: event.text }] };
    case 'ModelSwitched':
      return { ...agent, entries: [...agent.entries, { kind: 'switched', model: event.to }] };
    case 'ContextCompacted':
      return { ...agent, entries: [...agent.entries, { kind: 'compacted' }] };
    case 'TaskChanged':
      return { ...agent, tasks: put(agent.tasks, event.task, (t) => t.name === event.task.name) };
    case 'MailReceived':
      return { ...agent, mail: [...agent.mail, event.envelope] };
    case 'ResearchAdvanced':
      return { ...working(agent), research: advanced(agent.research, event) };
    case 'RunFinished':
      return { ...agent, status: event.status, error: event.error, waitingFor: null };
    default:
      return agent;
  }
}

/** The event holds only what has changed. */
function advanced(
  before: ResearchFragment | null,
  event: Extract<EventFragment, { __typename: 'ResearchAdvanced' }>,
): ResearchFragment {
  return {
    phase: event.phase,
    review: event.review,
    planNote: event.planNote ?? before?.planNote ?? null,
    repairs: event.repairs ?? before?.repairs ?? 0,
    missing: event.missing ?? before?.missing ?? [],
    rewritten: event.rewritten ?? before?.rewritten ?? 0,
  };
}

function working(agent: AgentState): AgentState {
  return isFinished(agent.status) ? agent : { ...agent, status: 'RUNNING', waitingFor: null };
}

function isRound(entry: Entry, attempt: number): entry is Round {
  return entry.kind === 'round' && entry.attempt === attempt;
}

function inRound(
  agent: AgentState,
  attempt: number,
  change: (round: Round) => Partial<Round>,
): AgentState {
  const blank: Round = {
    kind: 'round',
    attempt,
    thinking: '',
    text: '',
    calls: [],
    replied: false,
  };
  const round = agent.entries.findLast((entry) => isRound(entry, attempt)) ?? blank;
  const entries = put(agent.entries, { ...round, ...change(round) }, (entry) => entry === round);
  return { ...working(agent), entries };
}

function inCall(
  agent: AgentState,
  matches: (call: Call) => boolean,
  change: Partial<Call>,
): AgentState {
  const round = roundsOf(agent).findLast(({ calls }) => calls.some(matches));
  if (!round) return agent;
  const calls = round.calls.map((call) => (matches(call) ? { ...call, ...change } : call));
  return { ...agent, entries: put(agent.entries, { ...round, calls }, (entry) => entry === round) };
}

/** Replaces the match, or appends where there is none. */
function put<Item>(items: Item[], item: Item, matches: (item: Item) => boolean): Item[] {
  const index = items.findLastIndex(matches);
  return index < 0 ? [...items, item] : items.with(index, item);
}
