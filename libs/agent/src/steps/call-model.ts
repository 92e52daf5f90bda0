import { affordableOutput } from '@waggle/ledger';
import { ModelError } from '@waggle/models';
import type { AgentRun, Outcome } from '../agent-run.js';
import { requestOf } from '../context/prefix.js';
import { readMailbox } from '../swarm/read-mailbox.js';
import type { Kit } from '../tools/kit.js';
import { doesNotFit, preparePrompt } from './prepare-call.js';
import {
  estimated,
  recordFailure,
  recordReply,
  recordStop,
  type Attempt,
} from './record-attempt.js';
import { reserveCall } from './reserve-call.js';

const PARAGRAPH = '\n\n';

/** One attempt at the next model call, from assembling its prompt to recording how it ended. */
export async function callModel(agent: AgentRun, kit: Kit): Promise<Outcome> {
  const { owned, progress, model } = agent;
  const { refusal } = kit.authority;
  if (refusal) return { status: 'FAILED', error: refusal };
  const { warrant } = progress.queued;
  await readMailbox(agent);
  // A task from an agent with less authority leaves fewer tools.
  if (progress.queued.warrant !== warrant) return undefined;
  const prompt = await preparePrompt(agent, kit);
  if (prompt.maxOutput < 1) return doesNotFit(agent, prompt);
  const limit = await reserveCall(agent, prompt);
  if (typeof limit !== 'number') return limit;

  // These two say nothing that a subscriber sees, so they can wait for the reply's commit.
  const canWait = ({ type }: { type: string }) => type === 'prompt.set' || type === 'files.read';
  if (!owned.unwritten.every(canWait) || !owned.lease.fresh) await owned.commit();
  if (owned.lease.stopped || owned.woken) return undefined;

  const live = agent.services.liveText.open(owned, owned.lastSeq);
  const attempt: Attempt = {
    prompt,
    call: { attempt: owned.lastSeq, limit, ms: 0 },
    said: live.said,
  };
  // The texts of a run's replies add up to its answer, so each later one opens a paragraph.
  let lead = progress.answer ? PARAGRAPH : '';
  const listener = {
    onThinking: (piece: string) => live.push('thinking', piece),
    onText: (piece: string) => {
      live.push('text', lead + piece);
      lead = '';
    },
  };

  const began = performance.now();
  const request = requestOf(prompt.prefix, prompt.context, progress, limit);
  const ended = await model.call(request, listener, owned.lease.signal).then(
    (reply) => ({ reply }),
    (error: unknown) => ({ error }),
  );
  live.close();
  attempt.call.ms = Math.round(performance.now() - began);

  if ('reply' in ended) return recordReply(agent, attempt, ended.reply);
  if (owned.lease.stopped) return recordStop(agent, attempt);
  if (ended.error instanceof ModelError) return recordFailure(agent, attempt, ended.error);
  throw ended.error;
}

/** Charges the call that the run's lost owner may have had in flight, at what it had reserved. */
export async function chargeLostAttempt(agent: AgentRun, kit: Kit): Promise<void> {
  const { inputBound, maxOutput } = await preparePrompt(agent, kit);
  const affordable = affordableOutput(agent.available, inputBound, agent.model.info.price);
  const limit = Math.min(maxOutput, affordable);
  // Without a share that covers it, no call can have been made.
  if (limit < 1) return;
  agent.record({
    type: 'model.failed',
    kind: 'interrupted',
    error: 'The worker was lost during this call.',
    attempt: agent.owned.run.lastSeq,
    limit,
    ms: 0,
    charge: estimated(agent, { inputTokens: inputBound, outputTokens: limit }),
  });
}
