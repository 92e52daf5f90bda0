import type { Attachment, Position, SourceRef } from '@waggle/contracts';
import type { AgentState, Call, Entry, TurnRecord } from '../state/state.js';

export const START: Position = { turn: 0, entry: 0 };

export interface Placed {
  entry: Entry;
  record: TurnRecord;
  position: Position;
  /** What the person said in the turn that is being answered is never dropped. */
  pinned: boolean;
}

export function isBefore(a: Position, b: Position): boolean {
  return a.turn < b.turn || (a.turn === b.turn && a.entry < b.entry);
}

function isAside(entry: Entry): boolean {
  return entry.kind === 'said' && Boolean(entry.aside);
}

/** A retry has no message of its own, and goes on answering that of an earlier turn. */
export function askingTurn({ turns, current }: AgentState): number {
  const asks = ({ entries }: TurnRecord) =>
    entries.find((entry) => !isAside(entry))?.kind === 'said';
  return (turns.findLast(asks) ?? current).turn;
}

/** The entries that prompts are still made of. */
export function liveEntries(state: AgentState): Placed[] {
  const droppedBefore = state.compaction?.droppedBefore ?? START;
  const asking = askingTurn(state);
  const live: Placed[] = [];
  for (const record of state.turns) {
    record.entries.forEach((entry, index) => {
      const position = { turn: record.turn, entry: index };
      const pinned = entry.kind === 'said' && !entry.aside && record.turn >= asking;
      if (pinned || !isBefore(position, droppedBefore)) {
        live.push({ entry, record, position, pinned });
      }
    });
  }
  return live;
}

export function callsOf(entry: Entry): Call[] {
  return entry.kind === 'step' ? entry.calls : [];
}

export function sourcesOf(call: Call | undefined): SourceRef[] {
  return call?.result?.sources ?? [];
}

/** The name by which `read_result` finds a call's result. */
export function resultName(turn: number, call: Call): string {
  return `${turn}.${call.key}`;
}

/** The current turn's results stay readable after their steps have given way to the digest. */
export function findResult(state: AgentState, name: string): Call | undefined {
  const { turns, current, compaction } = state;
  const turn = Number.parseInt(name);
  const isKept = (entry: number) =>
    turn === current.turn || !isBefore({ turn, entry }, compaction?.droppedBefore ?? START);
  return turns
    .findLast((record) => record.turn === turn)
    ?.entries.flatMap((entry, index) => (isKept(index) ? callsOf(entry) : []))
    .find((call) => call.result && resultName(turn, call) === name);
}

/** The files attached to any message so far, for an agent that starts afresh. */
export function filesOf({ turns }: AgentState): Attachment[] | undefined {
  const entries = turns.flatMap((record) => record.entries);
  const files = entries.flatMap((entry) => (entry.kind === 'said' ? entry.files : []));
  const distinct = [...new Map(files.map((file) => [file.id, file])).values()];
  return distinct.length > 0 ? distinct : undefined;
}
