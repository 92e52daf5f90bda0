import { notFound } from '@waggle/contracts';
import type { Source } from '@waggle/knowledge';
import { wireRequest } from '@waggle/models';
import type { Part, Turn } from '@waggle/runs';
import { Assembler } from '../context/assembler.js';
import { readPrefix, requestOf } from '../context/prefix.js';
import { fold } from '../state/fold.js';

export interface Stores {
  part(hash: string): Promise<Part | undefined>;
  sources(ids: string[]): Promise<Source[]>;
}

/** The body of the model call that event `seq`, of the last of these turns, records. */
export async function rebuildRequest(turns: Turn[], seq: number, stores: Stores): Promise<object> {
  const last = turns.at(-1);
  const call = last?.events.find((stored) => stored.seq === seq)?.event;
  if (!last || !call || !('limit' in call)) throw notFound('step');

  const before = { ...last, events: last.events.filter((stored) => stored.seq < seq) };
  const state = fold([...turns.slice(0, -1), before]);
  const { prompt } = state.progress;
  const part = prompt && (await stores.part(prompt.prefix));
  if (!prompt || !part) throw notFound('prompt');

  const context = await new Assembler(state, (ids) => stores.sources(ids)).assemble();
  return wireRequest(
    prompt.model,
    requestOf(readPrefix(part), context, state.progress, call.limit),
  );
}
