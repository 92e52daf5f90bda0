import {
  combined,
  type Envelope,
  type EventOf,
  type Exchange,
  type SourceRef,
} from '@waggle/contracts';
import { ANSWER_INSTEAD } from '../prompts.js';
import { INTERRUPTED } from '../swarm/prompts.js';
import { freshProgress, type AgentState, type Entry, type TurnRecord } from './state.js';

export function learn(turn: TurnRecord, sources: SourceRef[] = []): void {
  for (const { number, id } of sources) turn.numbers.set(number, id);
}

function recordOf(turn: number, entries: Entry[], sources?: SourceRef[]): TurnRecord {
  const record = { turn, entries, numbers: new Map<number, string>(), mentions: [] };
  learn(record, sources);
  return record;
}

function inherited({ asked, answer, cites }: Exchange, index: number): TurnRecord {
  const entries: Entry[] = asked.map((said) => ({ kind: 'said', ...said }));
  if (answer) entries.push({ kind: 'step', reply: { step: 1, text: answer }, calls: [] });
  return recordOf(index + 1, entries, cites);
}

export function beginTurn(
  earlier: AgentState | undefined,
  turn: number,
  queued: EventOf<'run.queued'>,
): AgentState {
  const { text, files = [], forked = [], mail = [] } = queued;
  const said: Entry[] = text === undefined ? [] : [{ kind: 'said', text, files }];
  const current = recordOf(turn, said, queued.sources);

  const lasting = earlier ?? { turns: [], children: [], unreadFiles: [], readFiles: new Map() };
  const progress = freshProgress(queued);
  const state: AgentState = { ...lasting, current, progress, before: earlier?.progress };
  state.turns.push(...forked.map(inherited), current);
  state.unreadFiles.push(...forked.flatMap(({ asked }) => asked.flatMap((each) => each.files)));
  state.unreadFiles.push(...files);
  receive(state, mail);
  if (queued.opensFork) leaveOrigin(state);
  return state;
}

/** A fork has none of its origin's sub-agents, and answers a person even if that was a task. */
function leaveOrigin(state: AgentState): void {
  state.children = [];
  if (!state.before?.queued.returns?.length) return;
  state.current.entries.push({ kind: 'said', text: ANSWER_INSTEAD, files: [], aside: true });
}

/** A task binds the run to its sender's authority as well. */
export function receive({ current, progress }: AgentState, envelopes: Envelope[]): void {
  for (const mail of envelopes) {
    const aside = mail.type !== 'NEW_TASK';
    current.entries.push({ kind: 'said', text: mail.payload, files: [], mail, aside });
    const warrant = combined(mail.grants ?? [], progress.queued.warrant);
    progress.queued = { ...progress.queued, warrant };
    progress.outcomes.clear();
  }
}

export function markInterruption({ current }: AgentState): void {
  current.entries.push({ kind: 'said', text: INTERRUPTED, files: [], aside: true });
}
