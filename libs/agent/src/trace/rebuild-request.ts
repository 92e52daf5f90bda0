import { notFound, type EventOf } from '@waggle/contracts';
import type { Source } from '@waggle/knowledge';
import { wireRequest } from '@waggle/models';
import type { Part, Turn } from '@waggle/runs';
import { Assembler } from '../context/assembler.js';
import { readPrefix, requestOf } from '../context/prefix.js';
import { questionMessage, questionRequest } from '../questions/request.js';
import { fold } from '../state/fold.js';

export interface Stores {
  part(hash: string): Promise<Part | undefined>;
  sources(ids: string[]): Promise<Source[]>;
}

/** The body of the model call that event `seq`, of the last of these turns, records. */
export async function rebuildRequest(turns: Turn[], seq: number, stores: Stores): Promise<object> {
  const last = turns.at(-1);
  const call = last?.events.find((stored) => stored.seq === seq)?.event;
  if (!last || !call || !('charge' in call)) throw notFound('step');

  const before = { ...last, events: last.events.filter((stored) => stored.seq < seq) };
  const state = fold([...turns.slice(0, -1), before]);
  if (call.type === 'question.answered') {
    return rebuildQuestion(state.progress.questions.get(call.key)?.asked, stores);
  }
  const { prompt } = state.progress;
  const part = prompt && (await stores.part(prompt.prefix));
  if (!prompt || !part) throw notFound('prompt');

  const context = await new Assembler(state, (ids) => stores.sources(ids)).assemble();
  return wireRequest(
    prompt.model,
    requestOf(readPrefix(part), context, state.progress, call.limit),
  );
}

async function rebuildQuestion(
  asked: EventOf<'question.asked'> | undefined,
  stores: Stores,
): Promise<object> {
  const part = asked && (await stores.part(asked.prefix));
  if (!asked || !part) throw notFound('prompt');
  const sources = await stores.sources((asked.sources ?? []).map(({ id }) => id));
  const message = questionMessage(asked, new Map(sources.map((source) => [source.id, source])));
  return wireRequest(asked.model, questionRequest(readPrefix(part), message, asked.limit));
}
